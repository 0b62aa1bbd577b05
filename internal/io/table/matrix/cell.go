package matrix

import (
	"bytes"
	"math"
	"slices"

	"anneal/internal/io/scan"
	"anneal/internal/io/table"
)

// A cell of a sheet is its number, +Inf for the word that means no edge, NaN for a filler such as -, or one of these.
const (
	emptyCell = -math.MaxFloat64
	wordCell  = emptyCell / 2
	// badNumber is one in a notation that is not read, such as 1,5. It must not pass for a name.
	badNumber = wordCell / 2
)

func (r *reader) cellValue(text []byte) float64 {
	if len(text) == 0 {
		return emptyCell
	}
	if v, ok := r.ParseCell(text); ok {
		return max(v, badNumber)
	}
	switch text = bytes.TrimSpace(scan.Unquote(text)); {
	case len(bytes.Trim(text, table.Delimiters)) == 0:
		return emptyCell
	case bytes.EqualFold(text, []byte(r.form.NoEdge.word)):
		return math.Inf(1)
	case table.IsFiller(text):
		return math.NaN()
	case len(bytes.Trim(text, "0123456789.,'’+-− \u00a0\u202f")) == 0 && bytes.LastIndexByte(text, '-') <= 0:
		return badNumber
	}
	return wordCell
}

// nextCell returns the next word as a cell.
func (r *reader) nextCell(s scan.Scanner) float64 { return r.cellValue(s.Peek()) }

func isNumber(cell float64) bool { return cell > wordCell }

func isWord(cell float64) bool { return cell == wordCell }

func isZero(cell float64) bool { return cell == 0 }

func isEmpty(cell float64) bool { return cell == emptyCell }

// isCost reports whether a cell is a number, or a filler in its place.
func isCost(cell float64) bool { return !isWord(cell) && !isEmpty(cell) }

// isBlank reports whether a cell is what people put where there is no cost: 0, a filler or nothing.
func isBlank(cell float64) bool { return cell == 0 || math.IsNaN(cell) || isEmpty(cell) }

// areWords reports whether more of the cells are words than numbers. A filler such as X may be either.
func areWords(cells []float64) bool { return countIf(cells, isWord) > countIf(cells, isNumber) }

// areNames reports whether the cells are words, or one and an index as in "Depot, 1, 2".
func areNames(cells []float64) bool {
	return areWords(cells) || (len(cells) > 2 && isWord(cells[0]) && countsUp(cells[1:]))
}

// isUniform reports whether the cells are blank or all alike, as those of a diagonal are. Two may be alike by chance.
func isUniform(cells []float64) bool {
	return every(cells, isBlank) || (len(cells) > 2 && areAlike(cells))
}

func areAlike(cells []float64) bool { return slices.Min(cells) == slices.Max(cells) }

// rises reports whether the cells are whole numbers from 0 up, each above the one before it.
func rises(cells []float64) bool {
	for i, cell := range cells {
		isWhole := cell == math.Trunc(cell) && inRange(cell)
		if !isWhole || (i > 0 && cell <= cells[i-1]) {
			return false
		}
	}
	return len(cells) > 0
}

// countsUp reports whether they rise by 1.
func countsUp(cells []float64) bool {
	return rises(cells) && cells[len(cells)-1]-cells[0] == float64(len(cells)-1)
}

func sorted(cells []float64) []float64 { return slices.Sorted(slices.Values(cells)) }

func every(cells []float64, test func(float64) bool) bool { return countIf(cells, test) == len(cells) }

func countIf(cells []float64, test func(float64) bool) (n int) {
	for _, cell := range cells {
		if test(cell) {
			n++
		}
	}
	return n
}
