package verify

// This file judges "setting" lines.

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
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

// A setting is a value, with the keys that lead to it.
type setting struct {
	path  string
	pos   token.Position // of its key
	value *node.Value
	from  string // the file that has it, if it is inherited
}

func (v *verifier) checkSettings(results []*Result) {
	k := &settingsCheck{verifier: v}
	for _, r := range results {
		c := r.Constraint
		files := v.filesOf(c)
		var sightings []sighting
		var absent []string
		for thing, key := range c.Keys {
			absent = append(absent, "sets "+key.String())
			for _, file := range files {
				for _, s := range k.settingsAt(r, file, key) {
					if _, isChecked := slices.BinarySearch(files, s.from); !isChecked || !c.Bans() {
						sightings = append(sightings, s.sight(r, thing)...)
					}
				}
			}
		}
		v.judge(r, v.toLineEnds(sightings), absent)
	}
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
	if !inherits && !spellsKey(text.Text, key) {
		return nil
	}
	documents, err := k.parse(file)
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
	}
	if found == nil && r.explains {
		noteDeeper(r, documents, key)
	}
	return found
}

func spellsKey(text string, key constraint.Key) bool {
	for _, segment := range key.Segments {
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

// at follows some segments down from a setting. A list is entered by * or by an index, or else passed through.
func (s setting) at(segments []constraint.Segment) []setting {
	if len(segments) == 0 || s.value == nil {
		return []setting{s}
	}
	var found []setting
	for i, item := range s.value.Items {
		inner := setting{path: s.path, pos: item.Pos, value: item}
		isRepeatedElement := settings.FormatOf(item.Pos.Filename) == settings.XML
		if segments[0].Name == strconv.Itoa(i) || (segments[0].Any && !isRepeatedElement) {
			inner.path = strings.TrimPrefix(s.path+"."+strconv.Itoa(i), ".")
			found = append(found, inner.at(segments[1:])...)
		} else if !segments[0].Any || isRepeatedElement {
			found = append(found, inner.at(segments)...)
		}
	}
	for _, field := range s.value.Fields {
		if rest, ok := cutKey(segments, field.Key); ok {
			inner := setting{path: strings.TrimPrefix(s.path+"."+field.Key, "."), pos: field.Pos, value: field.Value}
			found = append(found, inner.at(rest)...)
		}
	}
	return found
}

// cutKey returns the segments that follow a key. One with dots in it, as "editor.tabSize" has, may take several.
func cutKey(segments []constraint.Segment, key string) (rest []constraint.Segment, ok bool) {
	if segments[0].Any {
		return segments[1:], true
	}
	for i, segment := range segments {
		if key == segment.Name && !segment.Any {
			return segments[i+1:], true
		}
		if key, ok = strings.CutPrefix(key, segment.Name+"."); !ok {
			break
		}
	}
	return nil, false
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
