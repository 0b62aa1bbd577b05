package table

import (
	"bytes"
	"errors"
	"regexp"
	"sync"
)

// jsonStart matches the start of a JSON object or a list of them, and else that of a list of lists below any comments and count.
var jsonStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\s|#.*\n)*(?:(\[?\s*\{\s*")|(?:\d+\s+)?((?:array\()?\[)\s*(?:\[|\([-\d'"]))`)
})

// listsAsRows rewrites a list of lists or tuples, as JSON, Python or numpy prints it, with each inner list on a line.
// It refuses JSON of other shapes, and returns any other text as it is.
func listsAsRows(text []byte) (rows []byte, listed bool, err error) {
	top := text[:min(len(text), MaxHeaderBytes)]
	if !bytes.ContainsAny(top, "[{") {
		return text, false, nil
	}
	const objectGroup, listGroup = 2, 4
	switch match := jsonStart().FindSubmatchIndex(top); {
	case match == nil:
		return text, false, nil
	case match[objectGroup] < 0:
		start := match[listGroup]
		rows, err = appendLists(append(make([]byte, 0, len(text)), text[:start]...), withoutArrayCall(text[start:]))
		return rows, true, err
	case bytes.Contains(top, []byte(`"coordinates"`)) || bytes.Contains(top, []byte(`"Feature`)):
		return nil, false, errors.New(`the input is GeoJSON; make a table of its points with jq -r '"lon,lat", (.features[].geometry.coordinates[:2] | @csv)'`)
	}
	return nil, false, errors.New("the input holds JSON objects; pick out a list of lists, as jq .distances would, or save it as CSV")
}

// withoutArrayCall returns the lists in numpy's array([[…]], dtype=…), and any others as they are.
func withoutArrayCall(text []byte) []byte {
	lists, isCall := bytes.CutPrefix(text, []byte("array("))
	end := bytes.LastIndexByte(lists, ']') + 1
	if isCall && regexp.MustCompile(`^(,\s*dtype=[^\s)]+)?\)\s*$`).Match(lists[end:]) {
		return lists[:end]
	}
	return lists
}

// appendLists leaves the items to the readers of rows. A JSON decoder would refuse Python's inf and numpy's spaces.
func appendLists(rows, lists []byte) ([]byte, error) {
	const inRow = 2
	depth := 0
	var quote byte // that began the name at hand
	for i, c := range lists {
		if c-'0' <= 9 && depth == inRow { // most bytes are digits
			rows = append(rows, c)
			continue
		}
		blank := c <= ' '
		opens := c == '[' || c == '('
		closes := c == ']' || c == ')'
		switch {
		case quote != 0 && c == '\\':
			return nil, errors.New(`expected names without escapes such as \u00e9; jq . writes them out`)
		case quote != 0 && c == quote:
			rows, quote = append(rows, '"'), 0
		case quote != 0 && c == '"':
			rows = append(rows, `""`...)
		case quote != 0:
			rows = append(rows, c)
		case depth == inRow && beginsName(lists, i):
			rows, quote = append(rows, '"'), c
		case opens && (depth == 1 || i == 0):
			depth++
		case closes && depth > 0:
			if depth--; depth == 1 {
				rows = append(rows, '\n')
			}
		case depth == inRow && blank:
			rows = append(rows, ' ')
		case depth == inRow && !opens:
			rows = append(rows, c)
		case !blank && c != ',':
			return nil, errors.New("expected one list of lists, with numbers or names in the inner lists alone")
		}
	}
	if depth > 0 {
		return nil, errors.New("expected the ] that ends the list, found the end of the input")
	}
	return rows, nil
}

// beginsName tells a quote from the apostrophe of 1'000.
func beginsName(lists []byte, i int) bool {
	return lists[i] == '"' || (lists[i] == '\'' && bytes.ContainsAny(lists[i-1:i], "[(, "))
}

// withoutIndices drops the [,1] and [1,] that R prints around an array without labels. Their commas would part cells.
func withoutIndices(text []byte) []byte {
	top := text[:min(len(text), MaxHeaderBytes)]
	if !bytes.Contains(top, []byte(" [,1]")) && !bytes.Contains(top, []byte("[1,] ")) {
		return text
	}
	return regexp.MustCompile(`(?m)^ *\[\d+,\] | \[,\d+\]`).ReplaceAll(text, nil)
}
