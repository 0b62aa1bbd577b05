package graph

// Sets is a union-find structure over the numbers 0 to n-1.
type Sets []int32

// Reset makes each number a set of its own.
func (s Sets) Reset() Sets {
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// Find returns the representative of a's set.
func (s Sets) Find(a int32) int32 {
	for s[a] != a {
		s[a] = s[s[a]]
		a = s[a]
	}
	return a
}

// Union merges the sets of a and b, and reports whether they were apart.
func (s Sets) Union(a, b int32) bool {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}
