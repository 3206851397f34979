package verify

// This file judges "setting" lines.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule/finding"
)

// A settingsCheck parses each file at most once.
type settingsCheck struct {
	*verifier
	parsed parallel.Memo[string, parsedSettings]
}

type parsedSettings struct {
	documents []*node.Value
	err       error
}

var looksLikePattern = lazy.Regexp(`^(/.+/|\*[^/]+|[^"/]+\*)$`)

func (v *verifier) checkSettings(results []*Result) {
	k := &settingsCheck{verifier: v}
	for _, r := range results {
		var sightings []sighting
		for thing := range r.Constraint.Keys {
			sightings = append(sightings, k.sightKey(r, thing)...)
		}
		v.judge(r, v.toLineEnds(sightings), describe("sets", r.Constraint.Keys))
	}
}

// sightKey returns what a line's files have at one of its keys.
func (k *settingsCheck) sightKey(r *Result, thing int) []sighting {
	c := r.Constraint
	key, files := c.Keys[thing], k.filesOf(c)
	if c.Bans() && looksLikePattern().MatchString(key.Value.Text) {
		r.flawf(finding.Warning, "%s is compared as it stands; quote it if you mean that, or use text", key.Value.Text)
	}
	var sightings []sighting
	for _, file := range files {
		if k.ctx.Err() != nil {
			return nil
		}
		for _, s := range k.effectiveAt(r, file, key) {
			_, isChecked := slices.BinarySearch(files, s.from)
			hasKeyAtSource := !isCrate(file) // a workspace has it under another key
			if isReportedAtSource := c.Bans() && isChecked && hasKeyAtSource; !isReportedAtSource {
				sightings = append(sightings, s.sight(r, thing)...)
			}
		}
	}
	return sightings
}

func (k *settingsCheck) parse(file string) ([]*node.Value, error) {
	parsed := k.parsed.Get(file, func() parsedSettings {
		f, err := k.snap.Source().Read(file, disk.MaxConfig)
		if err != nil {
			return parsedSettings{err: err}
		}
		documents, err := settings.Documents(f)
		return parsedSettings{documents, err}
	})
	return parsed.documents, parsed.err
}

// settingsAt returns what a file has at a key. One that does not spell the key is not parsed, and may be a template.
func (k *settingsCheck) settingsAt(r *Result, file string, key constraint.Key) []setting {
	text, err := k.snap.Source().Read(file, disk.MaxSource)
	if err != nil {
		k.unread(r, file, err)
		return nil
	}
	inherits := mayInherit(file, key) && strings.Contains(text.Text, `"extends"`)
	isSpelt := inherits || spells(text.Text, key.Segments)
	isRequired := r.Constraint.Verb == constraint.Require
	star := slices.IndexFunc(key.Segments, isStar)
	mayLack := isRequired && star > 0 && spells(text.Text, key.Segments[:star])
	if !isSpelt && !mayLack {
		return nil
	}
	documents, err := k.parse(file)
	if err != nil && !isSpelt {
		return nil
	}
	if fault, ok := errors.AsType[*settings.Fault](err); ok && strings.Contains(text.Text, "{{") {
		err = faultAt(fault.Pos, fault.Message+"; if this is a template, except it, or use text")
	}
	if err != nil {
		k.unread(r, file, err)
		return nil
	}
	if inherits {
		return k.inherited(r, file, documents[0], key)
	}
	var found []setting
	for _, document := range documents {
		found = append(found, setting{value: document}.at(key.Segments)...)
		if mayLack {
			found = append(found, setting{value: document}.lacking(key.Segments)...)
		}
	}
	if found == nil && r.explains {
		noteDeeper(r, documents, key)
	}
	return found
}

func spells(text string, segments []constraint.Segment) bool {
	for _, segment := range segments {
		if _, err := strconv.Atoi(segment.Name); segment.Any || err == nil {
			continue
		}
		// Any other character may be escaped.
		mayBeEscaped := func(r rune) bool { return r < '0' || r > 'z' || strings.ContainsRune(`<>\`, r) }
		for word := range strings.FieldsFuncSeq(segment.Name, mayBeEscaped) {
			if !strings.Contains(text, word) {
				return false
			}
		}
	}
	return true
}

// noteDeeper notes a key that a file has, but not at its top.
func noteDeeper(r *Result, documents []*node.Value, key constraint.Key) {
	const deepest = 5
	segments := key.Segments
	for range deepest {
		segments = slices.Concat([]constraint.Segment{{Any: true}}, segments)
		for _, document := range documents {
			if found := (setting{value: document}).at(segments); found != nil {
				r.nearMiss(found[0].pos, fmt.Sprintf("this sets %s; a key starts at the top of its file", found[0].path))
				return
			}
		}
	}
}
