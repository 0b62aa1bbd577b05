package matrix

import (
	"slices"

	"anneal/internal/io/scan"
)

// withoutTitle returns the sheet without the lines of text at its top, but for those that hold labels.
func (s sheet) withoutTitle() sheet {
	top := slices.IndexFunc(s.rows, func(row sheetRow) bool { return !row.isText() })
	if top > 0 && s.rows[top-1].filled() == 1 && s.rows[top].isLabelAndCost() {
		top-- // a lower triangle without its diagonal begins with a label alone
	}
	if top > 0 && s.mayLabelColumns(top-1) {
		top--
	}
	return s.crop(max(top, 0), 0)
}

// mayLabelColumns tells a row of labels from a title. Where spaces part the cells, only its width can.
func (s sheet) mayLabelColumns(row int) bool {
	labels, below := s.rows[row].filled(), len(s.rows)-row-1
	fits := below-1 <= labels && labels <= below+1
	if width := len(s.rows[row+1].cells); below > 1 && width == len(s.rows[row+below].cells) {
		fits = labels == below || labels == width // only a triangle may leave a label out
	}
	mayBeMistyped := slices.ContainsFunc(s.rows[row].cells, isNumber)
	isSentence := s.delimiter == scan.AnySeparator && !fits && !mayBeMistyped
	return labels > 1 && !isSentence
}

// withoutMargin returns the sheet without the empty columns at its left, and the numbers that pandas puts before names.
func (s sheet) withoutMargin() sheet {
	for every(s.column(0), isEmpty) {
		s = s.crop(0, 1)
	}
	index := s.column(0)[1:]
	isIndex := countsUp(index) && index[0] <= 1
	if isIndex && len(s.rows[0].cells) > 2 && areWords(s.column(1)[1:]) {
		return s.crop(0, 1)
	}
	return s
}

// isText reports whether a row has more words than costs.
func (row sheetRow) isText() bool { return countIf(row.cells, isWord) > countIf(row.cells, isCost) }

// isLabelAndCost reports whether a row has just these, as the one next to the tip of a labelled triangle has.
func (row sheetRow) isLabelAndCost() bool {
	return row.filled() == 2 && countIf(row.cells, isNumber) == 1 && !isBlank(row.cells[len(row.cells)-1])
}
