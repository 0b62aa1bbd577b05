package answer

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"anneal/internal/io/scan"
)

// ErrEmptySep reports a list whose Style has no separator.
var ErrEmptySep = errors.New("an empty text runs the items")

// ReadClaims reads back what Append printed for each case, given the shapes of
// the cases' fields. As on a judge, the kind and amount of blanks are free.
func (t *Template) ReadClaims(text []byte, shapes [][]Shape) ([]Claim, error) {
	claims, err := (&claimReader{Template: t, cursor: cursor{text: text}}).all(shapes)
	if err != nil && t.MayBeNone {
		if claims, err := (&claimReader{Template: t, cursor: cursor{text: text}, eager: true}).all(shapes); err == nil {
			return claims, nil
		}
	}
	return claims, err
}

// ReadRaggedClaims is ReadClaims for a text in which a list is short or long.
// It ends lists at line ends, so that a scorer can name the item at fault.
func (t *Template) ReadRaggedClaims(text []byte, shapes [][]Shape) ([]Claim, error) {
	return (&claimReader{Template: t, cursor: cursor{text: text}, ragged: true}).all(shapes)
}

// ValueOnly returns the template that prints the value alone, in the same style. It wants a line for each solution
// of a front, or the numbers of any longer template could pass for values.
func (t *Template) ValueOnly() *Template {
	return &Template{Style: t.Style, parts: []part{{name: ValueName}, {}}, lineEach: true}
}

// claimReader is a template on its way through an output.
type claimReader struct {
	*Template
	cursor
	ragged   bool
	eager    bool // a line of -1 is a value wherever the rest of the template follows it
	index    int  // of the case
	lastCase bool
}

func (r *claimReader) all(shapes [][]Shape) ([]Claim, error) {
	claims := make([]Claim, len(shapes))
	for i := range claims {
		r.index, r.lastCase = i, i == len(claims)-1
		var err error
		if i > 0 {
			err = r.literal(r.Between)
		}
		if err == nil && r.Goals > 1 {
			err = r.front(&claims[i], shapes[i])
		} else if err == nil {
			err = r.claim(&claims[i], shapes[i])
		}
		if err != nil {
			return nil, scan.CaseError(i, len(claims), err)
		}
	}
	if !r.ended() {
		return nil, r.expected("the end of the file")
	}
	return claims, nil
}

func (r *claimReader) claim(c *Claim, shapes []Shape) error {
	asSolution := *r
	c.None = r.MayBeNone && r.labelled(noSolution)
	c.Unknown = r.MayBeNone && !c.None && r.labelled(unknownSolution)
	if !c.None && !c.Unknown {
		return r.solution(c, shapes)
	}
	switch other := new(Claim); {
	case c.Unknown || asSolution.solution(other, shapes) != nil:
	case asSolution.rest() == r.rest():
		c.Otherwise = other
	case r.eager || (r.Solves != nil && r.Solves(r.index, *other)):
		*c, *r = *other, asSolution
	}
	return nil
}

// labelled consumes a word that is the whole of its case, but for the template's label.
func (r *claimReader) labelled(word string) bool {
	start := r.pos
	for i, p := range r.label() {
		if r.part(nil, p, i, nil) != nil {
			r.pos = start
			return r.alone(word)
		}
	}
	found := r.alone(word)
	if !found {
		r.pos = start
	}
	return found
}

// rest returns how much text is left, from the next word on.
func (r *claimReader) rest() int { return len(bytes.TrimLeft(r.text[r.pos:], " \t\r\n")) }

func (r *claimReader) solution(c *Claim, shapes []Shape) error {
	for i, p := range r.parts {
		if err := r.part(c, p, i, shapes); err != nil {
			return err
		}
	}
	c.RealError = realError(c.Fields)
	if !r.gap() {
		return r.expected("the end of the line")
	}
	return nil
}

// alone consumes a word that is the whole of its case: -1 may also begin a list that has an item a line.
func (r *claimReader) alone(word string) bool {
	ahead := r.cursor
	if !ahead.words(word) {
		return false
	}
	endsLine := bytes.ContainsAny(ahead.skip(isBlank), "\r\n")
	return (ahead.ended() || (endsLine && !r.lastCase)) && r.words(word)
}

// part reads the i-th part of the template.
func (r *claimReader) part(c *Claim, p part, i int, shapes []Shape) error {
	if i > 0 && p.literal != "" && isBlank(p.literal[0]) && strings.TrimSpace(p.literal) == "" && !r.gap() {
		return r.expected("a space")
	}
	if err := r.literal(p.literal); err != nil {
		return err
	}
	switch p.name {
	case "":
		return nil
	case ValueName:
		if r.Goals > 1 {
			return r.values(c)
		}
		return r.value(c)
	case BoundName:
		return r.bound(c)
	case caseName:
		return r.caseNumber()
	case provedName:
		if c.Proved = r.words("1"); !c.Proved && !r.words("0") {
			return r.expected("0 or 1 for {proved}")
		}
		return nil
	}
	at := slices.IndexFunc(shapes, func(s Shape) bool { return s.Name == p.name })
	if at < 0 {
		return errNoField(p.name)
	}
	if shapes[at].Lines > 0 && shapes[at].Kind != TextsKind {
		return c.add(r.lines(shapes[at], strings.HasSuffix(strings.TrimRight(p.literal, " \t"), "\n") || (i == 0 && p.literal == "" && r.pos > 0)))
	}
	field, err := r.field(shapes[at], r.parts[i+1:])
	if err != nil {
		return err
	}
	return c.add(field)
}

func (r *claimReader) caseNumber() error {
	number := strconv.Itoa(r.index + 1)
	r.skip(isBlank)
	if ahead := r.cursor; string(ahead.skip(isDigit)) != number {
		return r.expected(number + " for {case}")
	}
	r.pos += len(number)
	return nil
}

func (r *claimReader) value(c *Claim) error {
	start := r.pos
	v, ok := r.number()
	if !ok {
		return r.expected("a number for {value}")
	}
	exact := ExactOf(bytes.TrimSpace(r.text[start:r.pos]), v)
	if c.HasValue && v != c.Value {
		return fmt.Errorf("{value} is printed twice, as %v and as %v", c.Value, v)
	} else if c.HasValue && exact != c.Exact {
		return fmt.Errorf("{value} is printed twice, as %v and as %v", c.Exact, exact)
	}
	c.Value, c.Exact, c.HasValue = v, exact, true
	c.Decimals = max(c.Decimals, writtenDecimals(r.text[start:r.pos]))
	return nil
}

// field reads a text or a list, which the given parts follow.
func (r *claimReader) field(s Shape, rest []part) (Field, error) {
	f := Field{Name: s.Name}
	if s.Count == 0 && s.Lines == 0 {
		return f, nil
	}
	if s.Kind == TextKind {
		r.skip(isBlank)
		if f.Text = string(r.skip(isAlphanumeric)); f.Text == "" {
			return f, r.expected("{" + s.Name + "}")
		}
		return f, nil
	}
	if r.Sep == "" && s.Count != 1 && s.Kind != LinesKind {
		return f, fmt.Errorf("%w of {%s} together, so they cannot be read back", ErrEmptySep, s.Name)
	}
	if s.Kind == TextsKind || s.Kind == LinesKind {
		return r.texts(s)
	}
	if s.Kind == IntsKind {
		f.Ints = make([]int, 0, min(s.Count, len(r.text)))
	}
	sep := strings.Fields(r.Sep)
	// A list may run on to the end of its line unless a further name stands there.
	endsLine := rest[0].name == "" || strings.Contains(rest[0].literal, "\n")
	endsFile := r.lastCase && rest[0].name == ""
	for n := 0; n < s.Count || (r.ragged && endsLine); n++ {
		before := r.pos
		if (n == 0 || r.separator(sep)) && r.roundedItem(&f, s) {
			if !r.ragged || n == 0 || r.mayHold(r.text[before:r.pos], n < s.Count, endsFile) {
				continue
			}
			f.Ints, f.Reals = f.Ints[:min(n, len(f.Ints))], f.Reals[:min(n, len(f.Reals))]
			f.Errors = f.Errors[:min(n, len(f.Errors))]
		} else if !r.ragged || n == 0 {
			return f, r.expected(s.item(n))
		}
		r.pos = before
		break
	}
	return f, nil
}

// lines reads lists of any length, each to the end of its line. The first may begin on the next one.
func (r *claimReader) lines(s Shape, onNextLine bool) Field {
	f, sep := Field{Name: s.Name, Rows: [][]int{{s.Lines}, make([]int, s.Lines)}}, strings.Fields(r.Sep)
	for line := range s.Lines {
		if r.skip(func(c byte) bool { return isBlank(c) && c != '\n' }); (line > 0 || onNextLine) && r.at(r.pos) == '\n' {
			r.pos++
		}
		for n := &f.Rows[1][line]; ; *n++ {
			ahead := r.cursor
			if *n > 0 && !ahead.words(sep...) {
				break
			}
			if !ahead.item(new(Field), s) || (!strings.Contains(r.Sep, "\n") && bytes.ContainsRune(r.text[r.pos:ahead.pos], '\n')) {
				break
			}
			if *n > 0 {
				r.words(sep...)
			}
			r.roundedItem(&f, s)
		}
	}
	return f
}

// roundedItem consumes an item. A real was rounded to the finer of the style's decimals and its own.
func (r *claimReader) roundedItem(f *Field, s Shape) bool {
	start := r.pos
	ok := r.item(f, s)
	if ok && s.Kind == RealsKind && r.RealDigits != AllDigits {
		f.Errors = append(f.Errors, math.Pow10(-max(Decimals(r.RealDigits), writtenDecimals(r.text[start:r.pos])))/2)
	}
	return ok
}

// separator consumes what parts two items. A list of several rows has a line end in its place.
func (r *claimReader) separator(sep []string) bool {
	if len(sep) == 0 {
		return r.gap()
	}
	return r.words(sep...) || bytes.ContainsAny(r.skip(isBlank), "\r\n")
}

// mayHold reports whether a ragged list takes an item, given with the text before it.
func (r *claimReader) mayHold(item []byte, short, endsFile bool) bool {
	return !bytes.ContainsAny(item, "\r\n") || (short && (endsFile || strings.Contains(r.Sep, "\n")))
}

// item describes the n-th item of a list, counted from 0.
func (s Shape) item(n int) string {
	what := "a number"
	switch s.Kind {
	case IntsKind:
		what = "a whole number"
	case TextsKind:
		what = "a name of the input"
	case LinesKind:
		what = "a line of the input"
	}
	if s.Count <= 1 {
		return fmt.Sprintf("%s for {%s}", what, s.Name)
	}
	return fmt.Sprintf("%s for {%s}, item %d of %d", what, s.Name, n+1, s.Count)
}

// add records a field, which must agree with any earlier one of its name.
func (c *Claim) add(f Field) error {
	earlier, ok := c.Field(f.Name)
	if !ok {
		c.Fields = append(c.Fields, f)
	} else if !slices.Equal(f.Ints, earlier.Ints) || !floats.Same(f.Reals, earlier.Reals) || !slices.Equal(f.Texts, earlier.Texts) || f.Text != earlier.Text {
		return fmt.Errorf("{%s} is printed twice, and not alike", f.Name)
	}
	return nil
}

// writtenDecimals returns the place of a valid number's last digit: 2 for 1.50 and for 15e-2, and 0 for any before the point.
func writtenDecimals(number []byte) int {
	const mostDecimals = 340 // no float64 has a significant digit beyond
	mantissa, exponentText, _ := strings.Cut(strings.ToLower(strings.TrimSpace(string(number))), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	// An absent exponent gives 0, and one out of range the nearest that is in range.
	exponent, _ := strconv.ParseInt(exponentText, 10, 16)
	return min(max(len(fraction)-int(exponent), 0), mostDecimals)
}
