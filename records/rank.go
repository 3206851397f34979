package records

// This file lets what the folders hold overrule what they are called.

// preferFuller promotes a folder of records that dwarfs the one with a log's name, as a
// hundred in architecture/ do ten in notes/adr. The small one is demoted if it holds only notes.
func (d *discovery) preferFuller() {
	const fewest = 10
	var large, named []*folder
	for _, f := range d.folders {
		switch {
		case f.isArchive():
		case f.strength == conventional:
			named = append(named, f)
		case f.strength == marked && len(f.records) >= fewest:
			large = append(large, f)
		}
	}
	for _, f := range large {
		for _, small := range named {
			dwarfs := small.root == f.root && len(keysOf(f.records)) > 2*len(keysOf(small.records))
			if !dwarfs || !d.holdsDecisions(f) {
				continue
			}
			f.strength = conventional
			if !d.holdsDecisions(small) {
				small.strength = marked
			}
		}
	}
}

// holdsDecisions reports whether most of a folder's first pages have a status and a decision.
func (d *discovery) holdsDecisions(f *folder) bool {
	const enough = 12
	sample := f.records[:min(len(f.records), enough)]
	decided := 0
	for _, r := range sample {
		if s := d.survey(r.Path); s.HasDecision && s.Status != "" {
			decided++
		}
	}
	return 2*decided > len(sample)
}
