package contract

import "strings"

// Default returns the configuration of a log that has no adr.yaml.
func Default() *Config {
	return &Config{
		Contract:     Word{Text: V0},
		Verbs:        words("add cut change retire constrain"),
		BasisSources: words("operator evidence standard upstream precedent"),
		Kinds: []*Kind{{
			Name:     "decision",
			Verb:     "required",
			Requires: words("capability basis agent"),
			Sections: words("Summary"),
			Statuses: lifecycle(),
			Edges: map[string]Words{
				"supersedes": words("decision"),
				"amends":     words("decision"),
				"extends":    words("decision"),
				"basis":      words("decision spec"),
			},
			Frozen:  true,
			Mutable: words("status enacted superseded_by considered concern"),
		}, {
			Name:     "spec",
			Verb:     "forbidden",
			Requires: words("capability"),
			Statuses: lifecycle(),
			Edges:    map[string]Words{"supersedes": words("spec"), "decided_by": words("decision")},
		}},
	}
}

func lifecycle() Words { return words("proposed accepted rejected abandoned superseded archived") }

// aliasTargets is what a word under aliases: may stand for.
func aliasTargets() []string {
	statuses := append(lifecycle().Texts(), "deprecated")
	return append(statuses, "status", "date", "supersedes", "superseded_by", "amends", "amended_by")
}

func words(list string) Words {
	var ws Words
	for text := range strings.FieldsSeq(list) {
		ws = append(ws, Word{Text: text})
	}
	return ws
}
