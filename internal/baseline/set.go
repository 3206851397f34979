package baseline

import (
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Set is the entries of every baseline file in force.
type Set struct {
	Entries  []Entry
	Counts   map[Key]int
	Problems []node.Problem
}

// Load reads baseline files.
func Load(src records.Source, files []string) *Set {
	set := &Set{Counts: map[Key]int{}}
	for _, path := range files {
		f, err := src.Read(path, disk.MaxSource)
		if err != nil {
			message := "cannot read this baseline: " + err.Error()
			set.Problems = append(set.Problems, node.Problem{Pos: source.Start(path), Message: message})
			continue
		}
		entries, problem := Decode(f)
		if problem != nil {
			set.Problems = append(set.Problems, *problem)
		}
		set.Entries = append(set.Entries, entries...)
	}
	for _, e := range set.Entries {
		set.Counts[e.Key] += e.Count
	}
	return set
}
