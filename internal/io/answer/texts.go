package answer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrRepeatedText reports a list of texts that cannot be read back, since two things have one text.
var ErrRepeatedText = errors.New("is there twice, so the order cannot be read back from")

// vocabulary finds known texts in an output. They may hold the separator, so nothing else shows where one ends.
type vocabulary struct {
	texts    map[string]bool
	lengths  []int    // from the longest
	repeated []string // texts that were given twice
}

func newVocabulary(texts []string) vocabulary {
	v := vocabulary{texts: make(map[string]bool, len(texts))}
	for _, text := range texts {
		if v.texts[text] {
			v.repeated = append(v.repeated, text)
		}
		v.texts[text], v.lengths = true, append(v.lengths, len(text))
	}
	slices.Sort(v.lengths)
	v.lengths = slices.Compact(v.lengths)
	slices.Reverse(v.lengths)
	return v
}

// longest returns the length of the longest known text that rest begins with, and that ends where a word does, or 0.
func (v vocabulary) longest(rest []byte, sep string) int {
	for _, n := range v.lengths {
		if n <= len(rest) && v.texts[string(rest[:n])] && (n == len(rest) || !isAlphanumeric(rest[n]) || bytes.HasPrefix(rest[n:], []byte(sep))) {
			return n
		}
	}
	return 0
}

// appendTexts appends a list of texts. One is put in quotes, as in CSV, if it is empty or holds a quote, a line
// end or the separator. A space needs that only where the next text would make it read as a longer one.
func appendTexts(dst []byte, texts []string, sep string) []byte {
	mark := strings.Trim(sep, " ")
	var known vocabulary
	var plain []byte // from the text at hand on, without quotes
	if mark == "" && slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, " ") }) {
		known, plain = newVocabulary(texts), []byte(strings.Join(texts, sep)+sep)
	}
	for i, text := range texts {
		if i > 0 {
			dst = append(dst, sep...)
		}
		quote := text == "" || strings.ContainsAny(text, "\"\r\n") || (mark != "" && strings.Contains(text, mark))
		if plain != nil {
			quote = quote || known.longest(plain, sep) != len(text)
			plain = plain[len(text)+len(sep):]
		}
		if quote {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		dst = append(dst, text...)
	}
	return dst
}

// texts reads a list of the shape's texts.
func (r *claimReader) texts(s Shape) (Field, error) {
	f, known, sep := Field{Name: s.Name}, newVocabulary(s.Texts), r.Sep
	if s.Kind == LinesKind {
		sep = "\n"
	} else if known.repeated != nil && !slices.ContainsFunc(s.Told, r.Uses) {
		return f, fmt.Errorf("%q %w {%s} alone", known.repeated[0], ErrRepeatedText, s.Name)
	}
	for n := 0; n < s.Count || s.Lines > 0; n++ {
		before := r.cursor
		if s.Lines > 0 && n > 0 && r.atListEnd(sep) {
			break
		}
		text, ok := "", n == 0 || r.separator(strings.Fields(sep))
		if ok {
			text, ok = r.knownText(known, sep, s.Kind == TextsKind)
		}
		if !ok && r.ragged && n > 0 && before.ended() {
			break
		} else if !ok {
			return f, r.expected(s.item(n))
		}
		f.Texts = append(f.Texts, text)
	}
	return f, nil
}

// atListEnd reports whether a list of any length has ended: with its line or, if it has an item a line, with the file.
func (c cursor) atListEnd(sep string) bool {
	endsLine := bytes.ContainsAny(c.skip(isBlank), "\r\n")
	return c.ended() || (endsLine && !strings.Contains(sep, "\n"))
}

// knownText consumes a text of the vocabulary, or any in quotes if those may be added.
func (c *cursor) knownText(known vocabulary, sep string, mayQuote bool) (string, bool) {
	c.skip(isBlank)
	rest := c.text[c.pos:]
	if mayQuote && c.at(c.pos) == '"' {
		for end := 1; end < len(rest); end++ {
			if rest[end] == '"' && c.at(c.pos+end+1) == '"' {
				end++
			} else if rest[end] == '"' {
				c.pos += end + 1
				return strings.ReplaceAll(string(rest[1:end]), `""`, `"`), true
			}
		}
	}
	n := known.longest(rest, sep)
	c.pos += n
	return string(rest[:n]), n > 0
}
