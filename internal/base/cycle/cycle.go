// Package cycle finds the loops in a graph, in linear time.
package cycle

import (
	"fmt"
	"slices"
	"strings"
)

// Find returns each node that lies on a loop, with the loop written out as "A → B → A".
func Find[T interface {
	comparable
	fmt.Stringer
}](nodes []T, next func(T) []T) map[T]string {
	loops := map[T]string{}
	for _, component := range components(nodes, next) {
		inside := map[T]bool{}
		for _, n := range component {
			inside[n] = true
		}
		const small = 32 // past this, a search from each node would be quadratic
		var loop []string
		var text string
		for i, n := range component {
			if i == 0 || len(component) <= small {
				loop = shortestLoop(n, next, inside)
				if len(loop) > 2*small {
					loop = slices.Concat(loop[:small], []string{fmt.Sprintf("(%d more)", len(loop)-small-1)}, loop[len(loop)-1:])
				}
				text = strings.Join(loop, " → ")
			}
			if text != "" {
				loops[n] = text
			}
		}
	}
	return loops
}

// components is Tarjan's algorithm for strongly connected components.
func components[T comparable](nodes []T, next func(T) []T) [][]T {
	var all [][]T
	var stack []T
	order, done := map[T]int{}, map[T]bool{}
	var visit func(n T) int
	visit = func(n T) int {
		order[n] = len(order) + 1
		low, base := order[n], len(stack)
		stack = append(stack, n)
		for _, m := range next(n) {
			if order[m] == 0 {
				low = min(low, visit(m))
			} else if !done[m] {
				low = min(low, order[m])
			}
		}
		if low == order[n] {
			for _, m := range stack[base:] {
				done[m] = true
			}
			all, stack = append(all, slices.Clone(stack[base:])), stack[:base]
		}
		return low
	}
	for _, n := range nodes {
		if order[n] == 0 {
			visit(n)
		}
	}
	return all
}

func shortestLoop[T comparable](start T, next func(T) []T, inside map[T]bool) []string {
	from := map[T]T{}
	for queue := []T{start}; len(queue) > 0; queue = queue[1:] {
		for _, m := range next(queue[0]) {
			if _, seen := from[m]; seen || !inside[m] {
				continue
			}
			from[m], queue = queue[0], append(queue, m)
			if m == start {
				loop := []string{fmt.Sprint(start)}
				for n := from[start]; n != start; n = from[n] {
					loop = append(loop, fmt.Sprint(n))
				}
				loop = append(loop, fmt.Sprint(start))
				slices.Reverse(loop)
				return loop
			}
		}
	}
	return nil
}
