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

// A Step is an edge that lies on a loop.
type Step[T Node] struct {
	From, To T
	Loop     string // the shortest that starts with the step: "A → B → A", or "A → B → … → A" if it is far to seek
}

// Steps returns each edge that lies on a loop. No node may lead to itself.
func Steps[T Node](nodes []T, next func(T) []T) []Step[T] {
	group := map[T]int{}
	for i, component := range components(nodes, next) {
		for _, n := range component {
			group[n] = i
		}
	}
	ahead, behind := map[T][]T{}, map[T][]T{} // within a component
	for _, from := range nodes {
		for _, to := range next(from) {
			if group[from] == group[to] {
				ahead[from] = append(ahead[from], to)
				behind[to] = append(behind[to], from)
			}
		}
	}

	var steps []Step[T]
	for _, from := range nodes {
		wayBack := waysTo(from, ahead[from], behind)
		for _, to := range ahead[from] {
			step := Step[T]{From: from, To: to, Loop: fmt.Sprintf("%s → %s → … → %[1]s", from, to)}
			if _, isFound := wayBack[to]; isFound {
				loop := []T{from}
				for n := to; n != from; n = wayBack[n] {
					loop = append(loop, n)
				}
				step.Loop = describe(append(loop, from))
			}
			steps = append(steps, step)
		}
	}
	return steps
}

// waysTo searches backwards from a goal until it has met some starts. For each node that it met,
// it returns the next one on a shortest way to the goal.
func waysTo[T comparable](goal T, starts []T, behind map[T][]T) map[T]T {
	const widestSearch = 500 // in nodes; without a bound, a search from each node is quadratic

	ways := map[T]T{goal: goal}
	for queue := []T{goal}; len(queue) > 0 && len(starts) > 0 && len(ways) < widestSearch; queue = queue[1:] {
		for _, n := range behind[queue[0]] {
			if _, seen := ways[n]; !seen {
				ways[n] = queue[0]
				queue = append(queue, n)
			}
		}
		for len(starts) > 0 {
			if _, isMet := ways[starts[0]]; !isMet {
				break
			}
			starts = starts[1:]
		}
	}
	return ways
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
