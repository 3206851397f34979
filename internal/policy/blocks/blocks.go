// Package blocks tells how a log gives out numbers: from a block for each
// domain, and in one sequence once the blocks end.
package blocks

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/vocab"
	"github.com/adrvet/adrvet/records"
)

// A Plan is how far a log has come through its blocks.
type Plan struct {
	End int // the last number of the last block; 0 if there is none

	log        *records.Log
	sequential int // the records past End whose own blocks had room
}

// Of returns a log's plan.
func Of(log *records.Log) Plan {
	p := Plan{log: log}
	for _, d := range log.Config.Domains {
		if d.Range != nil {
			p.End = max(p.End, d.Range.Last)
		}
	}
	for _, r := range log.Records {
		if p.End == 0 || r.Family() <= p.End {
			continue
		}
		d := Domain(r)
		hasBlock := d != nil && d.Range != nil
		if hasBlock && !p.isFull(d) && !slices.Contains(d.Exceptions, r.Family()) {
			p.sequential++
		}
	}
	return p
}

// InSequence reports whether the log has left its blocks behind, though some have room.
func (p Plan) InSequence() bool { return p.sequential > 0 }

// Allows reports whether a record of a domain may have a number past the blocks.
// One such record alone, whose block has room, is taken for a mistake.
func (p Plan) Allows(d *contract.Domain, number int) bool {
	return number > p.End && (p.isFull(d) || p.sequential > 1)
}

func (p Plan) isFull(d *contract.Domain) bool {
	return p.log.Lookup(records.Ref{Number: strconv.Itoa(d.Range.Last)}) != nil
}

// Domain returns the domain that a record names, or else the one with the nearest folder, or nil.
func Domain(r *records.Record) (found *contract.Domain) {
	named := cmp.Or(r.Get("area").String(), r.Get("domain").String())
	longest := 0
	for i, d := range r.Log.Config.Domains {
		if named != "" && vocab.Match(named, []string{d.Key, d.Name}) != "" {
			return &r.Log.Config.Domains[i]
		}
		for _, w := range d.Folders {
			within := tree.Within(r.Path, path.Join(r.Log.Dir, w.Text)) || tree.Within(r.Path, r.Log.Path(w.Text))
			if !within {
				continue
			}
			// Of two domains that share a folder, the one whose range holds the number wins.
			winsTie := len(w.Text) == longest && d.Range.Contains(r.Family())
			if len(w.Text) > longest || winsTie {
				found = &r.Log.Config.Domains[i]
				longest = len(w.Text)
			}
		}
	}
	return found
}
