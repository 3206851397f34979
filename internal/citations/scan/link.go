package scan

// This file reads Markdown links, which also appear in comments.

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// isLinkTarget reports whether a link's target starts at offset:
// "[x](here)", "[x](<here>)" or "[x]: here".
func (f *File) isLinkTarget(offset int) bool {
	before := f.Text[:offset]
	return strings.HasSuffix(before, "](") || strings.HasSuffix(before, "](<") || strings.HasSuffix(before, "]: ")
}

// LabelOf returns the text of the link whose target is a path: the x of "[x](path)" or of "[x]: path".
func (f *File) LabelOf(p Path) (source.Span, bool) {
	const reach = 200
	before := f.Before(p.Start, reach)
	opening, closing := strings.LastIndexByte(before, '['), strings.LastIndexByte(before, ']')
	if !f.isLinkTarget(p.Start) || opening < 0 || closing < opening {
		return source.Span{}, false
	}
	start := p.Start - len(before)
	return source.Span{Start: start + opening + 1, End: start + closing}, true
}

// The rest of a link's text, and then "](target)", "][label]" or only "]".
var linkEnd = lazy.Regexp(`^[^\[\]\n]*\](?:\(<?(?P<target>[^)\s>]*)|\[(?P<label>[^\]]*)\])?`)

// linkAround returns the target of the link whose text holds s, inline or by label.
func (f *File) linkAround(s source.Span) string {
	const reach = 120
	before := f.Before(s.Start, reach)
	bracket := strings.LastIndexAny(before, "[]")
	if bracket < 0 || before[bracket] != '[' {
		return ""
	}
	link, ok := find(linkEnd(), f.After(s.End, longestPath))
	if !ok {
		return ""
	}
	if target := link.group("target"); target != "" {
		return target
	}
	label := link.group("label")
	if label == "" { // in [ADR-7] and [ADR-7][], the text is the label
		textStart := s.Start - len(before) + bracket + len("[")
		label, _, _ = strings.Cut(f.Text[textStart:], "]")
	}
	return f.linkDefinitions()[strings.ToLower(label)]
}

// "[label]: target", perhaps after a comment's opener.
var linkDefinition = lazy.Regexp(`^[\s/#*]*\[(?P<label>[^\]]+)\]:\s*<?(?P<target>[^\s>]+)`)

// readLinkDefinitions returns the target of each label, which is in lower case.
func (f *File) readLinkDefinitions() map[string]string {
	const longestLabel = 200
	targets := map[string]string{}
	Occurrences(f.Text, "]:", func(at int) {
		definition, ok := find(linkDefinition(), f.Before(at, longestLabel)+f.After(at, longestPath))
		if !ok {
			return
		}
		target := definition.group("target")
		if strings.ContainsAny(target, "/.") { // "[ADR-7]: Use a cache" is a title
			targets[strings.ToLower(definition.group("label"))] = target
		}
	})
	return targets
}
