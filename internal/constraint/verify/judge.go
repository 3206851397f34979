package verify

// This file turns what was seen in the code into a line's violations.

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// A sighting is a place in the code where one of a line's things is.
type sighting struct {
	thing    int // its index in the line
	pos, end token.Position
	what     string // "imports os"
	private  string // what, quoting text that may be a secret; "" if there is none
	isAmiss  bool   // it is there, with another version or value than the line says
	isEnough bool   // it is one item of a list, so that others with another value contradict nothing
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

// A demand is where something required must be at least once: a place or, with "each", one of its matches.
type demand struct {
	key    string // the match, or "" for the whole place
	within string // "in cmd ", or nothing for a line that names no place
	isFile bool
}

// demandsOf divides a place as the line says.
func (v *verifier) demandsOf(r *Result, place constraint.Place) []demand {
	c := r.Constraint
	switch {
	case len(c.In) == 0:
		return []demand{{}}
	case !c.Each:
		return []demand{{within: "in " + place.Text + " "}}
	}
	var demands []demand
	for _, file := range place.Files(v.candidates(c)) {
		match, _ := place.Match(file)
		isFile := match == file
		isListed := len(demands) > 0 && demands[len(demands)-1].key == match
		isOfOtherSort := isFile && (c.Kind == constraint.File || !c.Reads(file) || strings.HasSuffix(place.Text, "/"))
		if isListed || isOfOtherSort || c.Exempts(v.path(c, file)) != "" || !v.isPresent(file) {
			continue
		}
		if !isFile || !v.isLeftOut(c, file) {
			demands = append(demands, demand{key: match, within: "in " + c.Relative(match) + " ", isFile: isFile})
		}
	}
	if demands == nil && v.OwnsLogs {
		r.problemf("this line checks nothing, since %s matches no folder or file that could keep it", place)
	}
	return demands
}

// isForeign reports whether a match of "each" is written only in a language or a format that the line does not read.
func (v *verifier) isForeign(c *constraint.Constraint, d demand) bool {
	files := tree.Below(v.snap.Files(), d.key)
	return d.key != "" && !slices.ContainsFunc(files, c.Reads) && slices.ContainsFunc(files, c.Overlooks)
}

// demandKey returns the key of the demand that a file of a place lies in.
func demandKey(c *constraint.Constraint, place constraint.Place, file string) string {
	if !c.Each {
		return ""
	}
	match, _ := place.Match(file)
	return match
}

// isLeftOut reports whether a line passes over a file for what is in it.
func (v *verifier) isLeftOut(c *constraint.Constraint, file string) bool {
	if c.Kind == constraint.Setting || c.IsAboutModules() {
		return false
	}
	text := v.snap.Text(file)
	return text == nil || (text.Role.Has(tree.Generated) && c.SkipsGenerated(file))
}

// byDemand sorts what lies in a place by the keys of its demands.
func byDemand[T any](
	v *verifier, c *constraint.Constraint, place constraint.Place, items []T, fileOf func(T) string,
) map[string][]T {
	sorted := map[string][]T{}
	for _, item := range items {
		if file := fileOf(item); c.AppliesIn(place, v.path(c, file)) {
			key := demandKey(c, place, file)
			sorted[key] = append(sorted[key], item)
		}
	}
	return sorted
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

func (r *Result) violateAt(s sighting) {
	r.violate(s.pos, s.end, s.what)
	r.confide(s.private)
}

// violateIn reports that something is absent: in the file that lacks it, or else at the line.
func (r *Result) violateIn(d demand, what string) {
	c := r.Constraint
	if d.isFile {
		r.violate(source.Start(d.key), source.Start(d.key), what)
		return
	}
	r.violate(c.Pos, c.End, what)
	if d.key != "" { // a baseline must not excuse one folder for another
		r.Violations[len(r.Violations)-1].Subject += " (" + c.Relative(d.key) + ")"
	}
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

// cannotTell notes a version or a value that can be neither passed nor failed.
func (r *Result) cannotTell(pos token.Position, format string, args ...any) {
	message := fmt.Sprintf("`%s` cannot be checked here, since %s", r.Constraint, fmt.Sprintf(format, args...))
	r.Unread = append(r.Unread, Unread{Pos: pos, Message: message})
}
