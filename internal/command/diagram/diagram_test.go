package diagram

import (
	"maps"
	"slices"
	"testing"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func TestEscapes(t *testing.T) {
	for _, c := range []struct{ text, mermaid, dot string }{
		{`Use Go (1.22)`, `"Use Go (1.22)"`, `"Use Go (1.22)"`},
		{`<b>"a"&`, `"#60;b#62;#34;a#34;#38;"`, `"<b>\"a\"&amp;"`},
		{`direction LR`, `"direction#32;LR"`, `"direction LR"`},
		{`1. www.a`, `"1#46; www#46;a"`, `"1. www.a"`},
		{`$$x`, `"#36;#8288;#36;#8288;x"`, `"$$x"`},
		{`a\n`, `"a#92;#8288;n"`, `"a\\n"`},
	} {
		if got := mermaidText(c.text); got != c.mermaid {
			t.Errorf("mermaidText(%s) = %s, want %s", c.text, got, c.mermaid)
		}
		if got := dotText(c.text); got != c.dot {
			t.Errorf("dotText(%s) = %s, want %s", c.text, got, c.dot)
		}
	}
}

// chain returns three records. The first two both say that one replaces the other.
func chain() []*records.Record {
	files := map[string]string{
		"docs/adr/ADR-1-a.md": "---\nstatus: superseded\nsuperseded_by: ADR-2\n---\n# A\n",
		"docs/adr/ADR-2-b.md": "---\nstatus: accepted\nsupersedes: ADR-1\n---\n# B\n",
		"docs/adr/ADR-3-c.md": "---\nstatus: accepted\namends: ADR-2\nsupersedes: ADR-9\n---\n# C\n",
	}
	return records.Discover(records.Source{
		Listing: source.Listing{Files: slices.Sorted(maps.Keys(files))},
		Read: func(path string, _ int64) (*source.File, error) {
			return source.Decode(path, []byte(files[path])), nil
		},
	}).Logs[0].Records
}

func TestNewDrawsEachRelationOnce(t *testing.T) {
	var got []string
	for _, e := range New(chain(), nil).Edges {
		got = append(got, e.From+" "+e.Field+" "+e.To)
	}
	slices.Sort(got)
	want := []string{"ADR-2 supersedes ADR-1", "ADR-3 amends ADR-2", "ADR-3 supersedes ADR-9 (missing)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAround(t *testing.T) {
	all := chain()
	for depth, want := range map[int][]*records.Record{0: all, 1: all[:2], 2: all} {
		if got := Around(all[0], depth); !slices.Equal(got, want) {
			t.Errorf("at depth %d: got %v, want %v", depth, got, want)
		}
	}
}
