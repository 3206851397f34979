package render

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Data renders a record that is all keys and values, as one in TOML is. Each key heads a section, and each string is
// Markdown. It leaves out the keys that the page around it shows.
func Data(values *node.Value, shown []string, targets Targets) Document {
	text := sectionsOf(values, shown)
	page := outline.Parse(outline.Markdown, text, source.Span{End: len(text)})
	return newWriter(page, nil).document(targets)
}

func sectionsOf(table *node.Value, shown []string) string {
	var text strings.Builder
	for _, f := range table.Fields {
		switch {
		case f.Value.Is(node.Map):
			text.WriteString(sectionsOf(f.Value, shown))
		case !slices.Contains(shown, f.Key) && !isEmpty(f.Value):
			text.WriteString("# " + keyWords(f.Key) + "\n\n" + markdownOf(f.Value) + "\n\n")
		}
	}
	return text.String()
}

// markdownOf lays out a value. A table within a section, such as one alternative, is set apart as a quotation.
func markdownOf(v *node.Value) string {
	var parts []string
	for _, item := range v.Items {
		if item.Is(node.Map) {
			parts = append(parts, markdownOf(item))
		} else {
			parts = append(parts, "- "+strings.ReplaceAll(markdownOf(item), "\n", "\n  "))
		}
	}
	for _, f := range v.Fields {
		separator := "\n\n"
		if f.Value.Is(node.Scalar) && !strings.Contains(f.Value.String(), "\n") {
			separator = " "
		}
		if !isEmpty(f.Value) {
			parts = append(parts, "**"+keyWords(f.Key)+":**"+separator+markdownOf(f.Value))
		}
	}
	text := v.String() + strings.Join(parts, "\n\n")
	if v.Is(node.Map) {
		return "> " + strings.ReplaceAll(text, "\n", "\n> ")
	}
	return text
}

func isEmpty(v *node.Value) bool {
	return v == nil || (v.String() == "" && len(v.Items) == 0 && len(v.Fields) == 0)
}

func keyWords(key string) string { return suggest.Capitalise(strings.ReplaceAll(key, "_", " ")) }
