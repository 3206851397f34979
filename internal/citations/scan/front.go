package scan

// This file reads the bare numbers of a list in a page's frontmatter, such as "adrs: [2, 9]".

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// listKey ends the key of such a list, as it does "related_adrs:".
const listKey = "adrs:"

func opensWithListKey(text string) bool {
	return len(text) >= len(listKey) && strings.EqualFold(text[:len(listKey)], listKey)
}

// listedIDs returns the numbers in those lists.
func (f *File) listedIDs() []ID {
	if !f.Prose || !slices.ContainsFunc(f.marks, func(at int) bool { return opensWithListKey(f.Text[at:]) }) {
		return nil
	}
	front, ok := outline.Frontmatter(f.Text)
	if !ok || !front.Closed || front.TOML {
		return nil
	}
	value, _ := node.YAML(f.File, front.Start, front.End) // a page's own faults are not ours to report
	if value == nil {
		return nil
	}
	var ids []ID
	for _, field := range value.Fields {
		if !strings.HasSuffix(strings.ToLower(field.Key)+":", listKey) || !field.Value.Is(node.List) {
			continue
		}
		for _, item := range field.Value.Items {
			if id, ok := f.bareID(item); ok {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// bareID reads an item that is only a number.
func (f *File) bareID(item *node.Value) (ID, bool) {
	id := ID{Bare: true}
	id.Start = f.LineStart(item.Pos.Line) + item.Pos.Column - 1
	if !item.Plain {
		id.Start += len(`"`)
	}
	ok := id.Start < len(f.Text) && f.readNumber(&id, id.Start) && f.Text[id.Start:id.End] == item.String()
	return id, ok
}
