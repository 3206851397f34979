package basischain

import (
	"path"
	"strings"

	"github.com/adrvet/adrvet/records"
)

// bases is what the records of a log rest on.
type bases struct {
	external   map[*records.Record]bool // it has a source outside the log, or is one, as a record of evidence is
	internal   map[*records.Record]bool // its basis names a record
	dependants map[*records.Record][]*records.Record
}

func readBases(log *records.Log) bases {
	b := bases{
		external:   map[*records.Record]bool{},
		internal:   map[*records.Record]bool{},
		dependants: map[*records.Record][]*records.Record{},
	}
	for _, r := range log.Records {
		b.internal[r] = len(r.Out(records.Basis)) > 0
		for _, e := range r.Out(records.Basis, records.DecidedBy) {
			b.dependants[e.To] = append(b.dependants[e.To], r)
		}
		if kind := r.Kind(); kind != nil {
			b.external[r] = !kind.IsDecision() && !kind.IsSpec() && r.Front.Get("basis").Empty()
			b.readSources(r)
		}
	}
	return b
}

// readSources reads all but the precedents. One that is just a record counts only for what that record rests on.
func (b bases) readSources(r *records.Record) {
	for _, entry := range r.Front.Get("basis").Each() {
		for _, f := range entry.Fields {
			if f.Key == "precedent" || !r.Log.Config.BasisSources.Has(f.Key) {
				continue
			}
			for _, source := range f.Value.Each() {
				if named := recordNamed(r, source.String()); named != nil {
					b.internal[r] = true
					b.dependants[named] = append(b.dependants[named], r)
				} else {
					b.external[r] = true
				}
			}
		}
	}
}

// recordNamed returns the record of the same log of which a text is only the id or the path, or nil.
func recordNamed(from *records.Record, text string) *records.Record {
	log := from.Log
	name, _, _ := strings.Cut(text, "#")
	if ref, ok := records.ParseRef(name); ok && strings.Contains(strings.ToUpper(name), "ADR") {
		if found := log.Find(ref); len(found) > 0 {
			return found[0]
		}
	}
	file, ok := records.ParseName(path.Base(name))
	if !ok {
		return nil
	}
	for _, r := range log.Find(file.Ref) {
		if r.Path == path.Clean(name) || r.Path == log.Path(name) || r.Path == path.Join(path.Dir(from.Path), name) {
			return r
		}
	}
	return nil
}
