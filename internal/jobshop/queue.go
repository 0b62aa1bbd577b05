package jobshop

import "container/heap"

// queue is a priority queue. Its exported methods serve container/heap.
type queue[T any] struct {
	items  []T // the first is the one that pop returns
	before func(a, b T) bool
}

func (q *queue[T]) push(item T) { heap.Push(q, item) }
func (q *queue[T]) pop() T      { return heap.Pop(q).(T) }

func (q *queue[T]) Len() int           { return len(q.items) }
func (q *queue[T]) Less(i, j int) bool { return q.before(q.items[i], q.items[j]) }
func (q *queue[T]) Swap(i, j int)      { q.items[i], q.items[j] = q.items[j], q.items[i] }
func (q *queue[T]) Push(item any)      { q.items = append(q.items, item.(T)) }

func (q *queue[T]) Pop() any {
	last := q.items[len(q.items)-1]
	q.items = q.items[:len(q.items)-1]
	return last
}
