package verify

// This file follows a key through a parsed file.

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
)

// A setting is a value, with the keys that lead to it.
type setting struct {
	path  string
	pos   token.Position // of its key
	value *node.Value
	from  string // the file that has it, if it is inherited

	isInList bool   // the keys lead through a list
	lacks    string // the rest of a required key, if this is a match of its * that has none
}

// at follows some segments down from a setting. A list is entered by * or by an index, or else passed through.
func (s setting) at(segments []constraint.Segment) []setting {
	if len(segments) == 0 || s.value == nil {
		return []setting{s}
	}
	var found []setting
	for i, item := range s.value.Items {
		inner := setting{path: s.path, pos: item.Pos, value: item, isInList: true}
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
			inner.isInList = s.isInList
			found = append(found, inner.at(rest)...)
		}
	}
	return found
}

func isStar(segment constraint.Segment) bool { return segment.Any }

// lacking returns the matches of each * that do not have the rest of the key.
func (s setting) lacking(segments []constraint.Segment) []setting {
	star := slices.IndexFunc(segments, isStar)
	if star < 0 || star == len(segments)-1 {
		return nil
	}
	rest := segments[star+1:]
	var found []setting
	for _, match := range s.at(segments[:star+1]) {
		if match.at(rest) != nil {
			found = append(found, match.lacking(rest)...)
		} else if !match.value.Is(node.Scalar) {
			match.lacks = spell(rest)
			found = append(found, match)
		}
	}
	return found
}

func spell(segments []constraint.Segment) string {
	names := make([]string, len(segments))
	for i, segment := range segments {
		if names[i] = segment.Name; segment.Any {
			names[i] = "*"
		}
	}
	return strings.Join(names, ".")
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
