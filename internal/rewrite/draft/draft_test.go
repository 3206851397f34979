package draft

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// newDraft returns a draft for the one log among some files, which exist only in memory.
func newDraft(t *testing.T, title string, files map[string]string) *Draft {
	t.Helper()
	repo := records.Discover(records.Source{
		Root:    t.TempDir(),
		Listing: source.Listing{Files: slices.Sorted(maps.Keys(files))},
		Read: func(path string, _ int64) (*source.File, error) {
			text, ok := files[path]
			if !ok {
				return nil, fs.ErrNotExist
			}
			return source.Decode(path, []byte(text)), nil
		},
	})
	return &Draft{Repo: repo, Log: repo.Logs[0], Title: title, Date: "2030-01-02"}
}

func TestFollowsTheLastRecord(t *testing.T) {
	for _, c := range []struct{ last, text, wantPath, wantStart string }{
		{
			"0007-use-go.md", "# 7. Use Go\n\n## Status\n\nAccepted\n",
			"0008-add-a-cache.md", "# 8. Add a cache\n\n## Status\n\nProposed\n\n## Context\n",
		},
		{
			"ADR-007_use_go.md", "# ADR-007: Use Go\n\n* Status: ACCEPTED\n* Date: 2020-01-01\n",
			"ADR-008_add_a_cache.md", "# ADR-008: Add a cache\n\n* Status: PROPOSED\n* Date: 2030-01-02\n",
		},
		{
			"2020-01-01-use-go.md", "---\nstatus: accepted\nlayout: page\n---\n# Use Go\n",
			"2030-01-02-add-a-cache.md", "---\nstatus: proposed\nlayout: page\n---\n\n# Add a cache\n",
		},
		{"2020_01_01_use_go.md", "# Use Go\n", "2030_01_02_add_a_cache.md", "# Add a cache\n"},
	} {
		t.Run(c.last, func(t *testing.T) {
			d := newDraft(t, "Add a cache", map[string]string{"docs/adr/" + c.last: c.text})
			if err := errors.Join(d.place(), d.name(t.Context())); err != nil {
				t.Fatal(err)
			}
			if want := "docs/adr/" + c.wantPath; d.Path != want {
				t.Errorf("the path is %s, want %s", d.Path, want)
			}
			if text, err := d.text(); err != nil || !strings.HasPrefix(text, c.wantStart) {
				t.Errorf("got %q, %v\nwant it to start %q", text, err, c.wantStart)
			}
		})
	}
}

func TestUndeclaredDomain(t *testing.T) {
	for domain, wantOK := range map[string]bool{"billing": true, "search": true, "biling": false, "../x": false} {
		d := newDraft(t, "T", map[string]string{"docs/adr/ADR-1-a.md": "# A\n", "docs/adr/billing/ADR-2-b.md": "# B\n"})
		d.Domain = domain
		if err := d.place(); (err == nil) != wantOK {
			t.Errorf("domain %q: got the error %v", domain, err)
		}
	}
}

func TestTextHeuristics(t *testing.T) {
	eighth := &Draft{number: 8, digits: "0008"}
	for _, c := range []struct{ got, want string }{
		{eighth.renumber("ADR-007: "), "ADR-008: "},
		{eighth.renumber("ADR-007.1: "), "ADR-008: "},
		{eighth.renumber("S3 ADR 12a - "), "S3 ADR 8 - "},
		{eighth.renumber("Decision: "), "Decision: "},
		{slug("Don't use C++"), "dont-use-c"},
		{slug("???"), "untitled"},
		{slug(strings.Repeat("words ", 20)), strings.Repeat("words-", 11) + "words"},
		{questionFor("Decision Drivers"), "what the choice turns on"},
		{questionFor("Links"), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestIsWholeOutline(t *testing.T) {
	for headings, want := range map[string]bool{
		"Context Decision":     true,
		"Kontext Entscheidung": true,
		"Context Links":        false,
		"Decision":             false,
	} {
		if got := isWholeOutline(strings.Fields(headings)); got != want {
			t.Errorf("%s: got %v, want %v", headings, got, want)
		}
	}
}

func TestNameWithDateAndNumber(t *testing.T) {
	d := newDraft(t, "Add a cache", map[string]string{
		"docs/adr/2003-01-01_001-use-go.md":   "# 1. Use Go\n",
		"docs/adr/2003-01-01_002-use-git.md":  "# 2. Use git\n",
		"docs/adr/2003-02-01_003-use-make.md": "# 3. Use make\n",
	})
	if err := errors.Join(d.place(), d.name(t.Context())); err != nil {
		t.Fatal(err)
	}
	if want := "docs/adr/2030-01-02_004-add-a-cache.md"; d.Path != want {
		t.Errorf("the path is %s, want %s", d.Path, want)
	}
}
