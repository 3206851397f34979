// Package cycle finds the loops in a graph, in linear time.
package cycle

import (
	"fmt"
	"slices"
	"strings"
)

// A Node is a vertex of a graph, which can print its name.
type Node interface {
	comparable
	fmt.Stringer
}

// Find returns each node that lies on a loop, with the loop written out as "A → B → A".
func Find[T Node](nodes []T, next func(T) []T) map[T]string {
	// A search from each node is quadratic, so the nodes of a larger component share one loop.
	const largestSearched = 32

	loops := map[T]string{}
	for _, component := range components(nodes, next) {
		inside := map[T]bool{}
		for _, n := range component {
			inside[n] = true
		}
		var text string
		for i, n := range component {
			if i == 0 || len(component) <= largestSearched {
				text = describe(shortestLoop(n, next, inside))
			}
			if text != "" {
				loops[n] = text
			}
		}
	}
	return loops
}

// describe writes out a loop, and shortens a long one to "A → B → (70 more) → A".
func describe[T Node](loop []T) string {
	const shown = 32
	var names []string
	for _, n := range loop {
		names = append(names, n.String())
	}
	if len(names) > 2*shown {
		last := len(names) - 1
		names = append(names[:shown], fmt.Sprintf("(%d more)", last-shown), names[last])
	}
	return strings.Join(names, " → ")
}

// components returns the groups of nodes that can all reach each other. It is
// Tarjan's algorithm for strongly connected components.
func components[T comparable](nodes []T, next func(T) []T) [][]T {
	var (
		all    [][]T
		stack  []T            // visited, and not yet in a component
		order  = map[T]int{}  // of the first visit, from 1
		placed = map[T]bool{} // in a component
	)
	// visit returns the order of the earliest node on the stack that n reaches.
	var visit func(n T) int
	visit = func(n T) int {
		order[n] = len(order) + 1
		earliest := order[n]
		depth := len(stack)
		stack = append(stack, n)
		for _, m := range next(n) {
			if order[m] == 0 {
				earliest = min(earliest, visit(m))
			} else if !placed[m] {
				earliest = min(earliest, order[m])
			}
		}
		if earliest == order[n] {
			component := slices.Clone(stack[depth:])
			for _, m := range component {
				placed[m] = true
			}
			all = append(all, component)
			stack = stack[:depth]
		}
		return earliest
	}
	for _, n := range nodes {
		if order[n] == 0 {
			visit(n)
		}
	}
	return all
}

// shortestLoop searches breadth first for a way from start back to start, or returns nil.
func shortestLoop[T comparable](start T, next func(T) []T, inside map[T]bool) []T {
	cameFrom := map[T]T{}
	for queue := []T{start}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		for _, m := range next(n) {
			if _, seen := cameFrom[m]; seen || !inside[m] {
				continue
			}
			cameFrom[m] = n
			if m == start {
				return retrace(start, cameFrom)
			}
			queue = append(queue, m)
		}
	}
	return nil
}

// retrace returns the loop that a search found, with start at both ends.
func retrace[T comparable](start T, cameFrom map[T]T) []T {
	loop := []T{start}
	for n := cameFrom[start]; n != start; n = cameFrom[n] {
		loop = append(loop, n)
	}
	loop = append(loop, start)
	slices.Reverse(loop)
	return loop
}
