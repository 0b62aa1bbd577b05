package matrix

import "anneal/internal/io/scan"

// layout is how an input holds a matrix.
type layout struct {
	contest bool // only the size of its costs is then set
	counted bool

	sheet  sheet // without its title and its margin
	sides  sides
	labels labels
	costs  costs
}

func (l *layout) insideLabels() sheet { return l.sheet.crop(l.labels.top, l.labels.left) }

// decideLayout consumes any count, and decides the layout below it. After an error, that is as far as it got.
func (r *reader) decideLayout() (*layout, error) {
	l := &layout{counted: r.atCount()}
	if !l.counted {
		r.Scanner = r.Top // with no count below them, lines of text may be labels
		return l, r.decideSheet(l, 0)
	}
	count, err := r.ReadCount("the count", 1, r.form.MaxSize)
	if err != nil || r.atContest(count) {
		l.contest, l.costs.size = true, count
		return l, err
	}
	return l, r.decideSheet(l, count)
}

// decideSheet consumes a sheet, given its count or 0, and works inward: from the title and the margin, to the labels, to the costs.
func (r *reader) decideSheet(l *layout, count int) error {
	delimiter := r.UsualDelimiter()
	if s := r.sample(r.Width()); s.onlyCosts && s.square {
		delimiter = scan.AnySeparator // typed costs may mix or repeat their separators
	}
	whole, err := r.readSheet(delimiter, count)
	if err != nil {
		return err
	}
	l.sheet = whole.withoutTitle().withoutMargin()
	l.sides = l.sheet.describeSides()
	l.labels = l.sheet.readLabels(l.sides.placeLabels())
	if l.costs, err = l.insideLabels().findShape(r.form, count, l.labels.count()); err != nil {
		return err
	}
	return l.checkFit(count, r.form.MaxSize)
}

// placeLabels returns how many rows and columns hold labels: 0 or 1 each. Names are labels wherever they stand.
// Numbers need room, which is a corner that holds no cost, or a row or a column too many. The less that room
// shows, the more they must look like labels.
func (s sides) placeLabels() (top, left int) {
	least, most := min(s.above, s.beside), max(s.above, s.beside)
	switch {
	case least == names,
		s.corner == titledCorner && (s.agree || least >= likelyIDs || (least >= risingIDs && most == surelyIDs)),
		s.corner == emptyCorner && (s.agree || most >= likelyIDs),
		s.corner == emptyDiagonal && most >= surelyIDs:
		return 1, 1
	case s.above == names:
		return 1, 0
	case s.beside == names:
		return 0, 1
	case s.spareRow && s.above >= risingIDs:
		return 1, 0
	case s.spareColumn && s.beside >= risingIDs:
		return 0, 1
	}
	return 0, 0
}
