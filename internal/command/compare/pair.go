package compare

// Unpaired stands in place of an index for an item that has no partner.
const Unpaired = -1

// Pair returns the index in before of each item in after. No item is paired twice, so a second copy is [Unpaired].
//
// Two items pair if a key is the same for both. The keys are tried in turn, so the
// surest comes first. A key that returns false has nothing to say about an item.
func Pair[T any, K comparable](before, after []T, keys ...func(T) (K, bool)) []int {
	pairs := make([]int, len(after))
	for i := range pairs {
		pairs[i] = Unpaired
	}
	taken := make([]bool, len(before))
	for _, key := range keys {
		waiting := map[K][]int{}
		for i, item := range before {
			if k, ok := key(item); ok && !taken[i] {
				waiting[k] = append(waiting[k], i)
			}
		}
		for i, item := range after {
			if k, ok := key(item); ok && pairs[i] == Unpaired && len(waiting[k]) > 0 {
				pairs[i] = waiting[k][0]
				waiting[k] = waiting[k][1:]
				taken[pairs[i]] = true
			}
		}
	}
	return pairs
}

// Added returns the items of a list that [Pair] finds no partner for among the others.
func Added[T any, K comparable](others, list []T, keys ...func(T) (K, bool)) []T {
	var added []T
	for i, partner := range Pair(others, list, keys...) {
		if partner == Unpaired {
			added = append(added, list[i])
		}
	}
	return added
}
