package records_test

import (
	"path"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/records"
)

func TestPagesThatAreNotNamedLikeRecords(t *testing.T) {
	const (
		accepted = "Status: Accepted\n\n## Decision\n\nGo.\n"
		proposed = "Status: Proposed\n\n## Decision\n\nGo.\n"
		bare     = "## Decision\n\nGo.\n"
	)
	for name, test := range map[string]struct {
		all           files
		read, leftOut string
	}{
		"names only": {
			all:  files{"adr/ovens.md": accepted, "adr/vans.md": bare, "adr/guide.md": "Ask.", "adr/README.md": bare},
			read: "ovens.md vans.md", leftOut: "guide.md",
		},
		"the manual of a feature": {
			all: files{
				"src/decisions/engine.md": "## Status\n\nReturns a code.\n\n" + bare,
				"src/decisions/tables.md": bare,
			},
			leftOut: "engine.md tables.md",
		},
		"a stray name": {
			all:  files{"adr/0001-ovens.md": accepted, "adr/vans.md": accepted, "adr/0002-x.txt": accepted},
			read: "0001-ovens.md", leftOut: "0002-x.txt vans.md",
		},
		"notes beside a numbered log": {
			all:  files{"adr/0001-ovens.md": accepted, ".decisions/a.md": accepted, ".decisions/b.md": accepted},
			read: "0001-ovens.md", leftOut: "a.md b.md",
		},
		"series": {
			all:  files{"adr/ARCH-001-a.md": bare, "adr/ARCH-100.md": bare, "adr/GEN-001.md": bare, "adr/OPS-979.md": bare},
			read: "ARCH-001-a.md GEN-001.md ARCH-100.md", leftOut: "OPS-979.md",
		},
		"a temporary id": {
			all:  files{"adr/ADR-1-a.md": bare, "adr/ADR-TBD-b.md": bare, "adr/NNNN-title.md": "Date: YYYY\n" + bare},
			read: "ADR-TBD-b.md ADR-1-a.md", leftOut: "NNNN-title.md",
		},
		"a leftover setting": {
			all:  files{".adr-dir": "doc/adr\n", "docs/design/0001-a.md": accepted},
			read: "0001-a.md",
		},
		"a proposed version": {
			all:  files{"adr/0001-a.md": accepted, "adr/0001-a.v2.md": proposed},
			read: "0001-a.md", leftOut: "0001-a.v2.md",
		},
		"an accepted version": {
			all:  files{"adr/0001-a.md": accepted, "adr/0001-a.v2.md": accepted, "adr/0001-a.ja.md": accepted},
			read: "0001-a.v2.md", leftOut: "0001-a.md",
		},
	} {
		repo := open(test.all)
		var read, leftOut []string
		for r := range repo.Records() {
			read = append(read, path.Base(r.Path))
		}
		for _, page := range repo.LeftOut {
			leftOut = append(leftOut, path.Base(page.Path))
		}
		if strings.Join(read, " ") != test.read || strings.Join(leftOut, " ") != test.leftOut {
			t.Errorf("%s: read %q and left out %q", name, read, leftOut)
		}
	}
}

func TestSuccessorWithoutTheUsualID(t *testing.T) {
	for old, successor := range map[string]string{"day-vans": "night-vans", "ARCH-001": "ARCH-002"} {
		r := open(files{
			"adr/" + old + ".md":       "Status: Accepted\n\n## Decision\n",
			"adr/" + successor + ".md": "---\nstatus: accepted\nsupersedes: " + old + "\n---\n## Decision\n",
		}).At("adr/" + old + ".md")
		if got := describe(r); got != "superseded "+successor {
			t.Errorf("%s is %q", old, got)
		}
	}
}

func TestMissingStatus(t *testing.T) {
	const setting = "missing_status: accepted"
	for _, test := range []struct {
		text, config string
		want         records.Status
	}{
		{"# X\n", "", ""},
		{"# X\n", setting, records.Accepted},
		{"Status: Draft\n", setting, records.Proposed},
		{"Status: Phase 2\n", setting, ""},
		{"> Superseded by ADR-3\n", setting, records.Superseded},
	} {
		r := readOne("0001-x.md", test.text, test.config)
		if r.Standing() != test.want || r.Enforceable() != (test.want == records.Accepted) {
			t.Errorf("with %q, %q is %q", test.config, test.text, r.Standing())
		}
	}
}
