package verify

// This file turns what was seen in the code into a line's violations.

import (
	"errors"
	"go/token"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/source"
)

// A sighting is a place in the code where one of a line's things is.
type sighting struct {
	thing    int // its index in the line
	pos, end token.Position
	passage  token.Position // of a chain of imports, where it passes through the files that were asked about
	what     string         // "imports os"
	private  string         // what, quoting text that may be a secret; "" if there is none
	isAmiss  bool           // it is there, with another version or value than the line says
	isEnough bool           // it is one item of a list, so that others with another value contradict nothing
}

// judge reports the sightings of what is forbidden, or each place that has none of something that is required.
// absent words that for a thing: "imports os".
func (v *verifier) judge(r *Result, sightings []sighting, absent []string) {
	c := r.Constraint
	if c.Verb == constraint.Require {
		v.judgeRequired(r, sightings, absent)
		return
	}
	for _, s := range sightings {
		if s.isAmiss {
			r.nearMiss(s.pos, s.what)
		} else {
			r.violateAt(s)
		}
	}
}

func (v *verifier) judgeRequired(r *Result, sightings []sighting, absent []string) {
	c := r.Constraint
	unread := r.Unread
	if r.Unread = nil; r.isPartial() || r.Skipped {
		r.Unread = unread
		return // it may be in what could not be seen
	}
	for _, place := range c.Places() {
		seen := byDemand(v, c, place, sightings, func(s sighting) string { return s.pos.Filename })
		unseen := byDemand(v, c, place, unread, func(u Unread) string { return u.Pos.Filename })
		for _, d := range v.demandsOf(r, place) {
			for thing, what := range absent {
				holders, amiss := sortOut(seen[d.key], thing)
				for _, s := range amiss {
					r.violateAt(s)
				}
				if holders != nil {
					v.noteUneven(r, place, "`"+what+"`", holders)
				}
				switch isSettled := holders != nil && !wantsValue(c, thing); {
				case unseen[d.key] != nil && !isSettled:
					r.Unread = append(r.Unread, unseen[d.key]...)
				case holders != nil || amiss != nil:
				case v.isForeign(c, d):
					r.problemf("%s cannot be checked, since it has no %s", c.Relative(d.key), whatIsRead(c))
				default:
					r.violateIn(d, "nothing "+d.within+what)
				}
			}
		}
	}
}

// wantsValue reports whether a line gives one of its things a version or a value, which any file may contradict.
func wantsValue(c *constraint.Constraint, thing int) bool {
	switch c.Kind {
	case constraint.Module:
		return c.Packages[thing].Version.IsSet()
	case constraint.Setting:
		return c.Keys[thing].Value.IsSet()
	}
	return false
}

// sortOut returns the files that have a thing as the line wants it, and the sightings that contradict the line.
func sortOut(sightings []sighting, thing int) (holders []string, amiss []sighting) {
	isEnough := false
	for _, s := range sightings {
		switch {
		case s.thing != thing:
		case s.isAmiss:
			amiss = append(amiss, s)
		default:
			holders = append(holders, s.pos.Filename)
			isEnough = isEnough || s.isEnough
		}
	}
	if isEnough {
		return holders, nil
	}
	return holders, amiss
}

// toLineEnds marks each entry of a manifest or of a settings file up to the end of its line.
func (v *verifier) toLineEnds(sightings []sighting) []sighting {
	const longest = 200 // a whole file may be on one line
	for i, s := range sightings {
		if f, err := v.snap.Source().Read(s.pos.Filename, disk.MaxConfig); err == nil {
			near := f.Text[:min(len(f.Text), s.pos.Offset+longest)]
			sightings[i].end = f.Pos(source.LineEnd(near, s.pos.Offset))
		}
	}
	return sightings
}

func faultAt(pos token.Position, message string) error {
	return &settings.Fault{Pos: pos, Message: message}
}

// unread notes a file that a line applies to and that could not be read, unless it was deleted.
func (v *verifier) unread(r *Result, file string, err error) {
	pos, why := source.Start(file), disk.Cause(err).Error()
	if fault, ok := errors.AsType[*settings.Fault](err); ok && fault.Pos.Filename == file {
		pos, why = fault.Pos, fault.Message
	}
	if v.isPresent(file) {
		r.Unread = append(r.Unread, Unread{Pos: pos, Message: file + " was not checked against the constraints: " + why})
	}
}
