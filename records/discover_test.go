package records_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestDiscover(t *testing.T) {
	const decided = "# X\n\nStatus: Accepted\n\n## Decision\n"
	for _, test := range []struct {
		name  string
		paths string // each holds a plain record
		more  files
		dirs  []string
		want  string // for each log, the folder that it governs and its numbers
	}{
		{name: "adr-tools", paths: "doc/adr/0001-a.md doc/adr/0002-b.md", want: ".: 1 2"},
		{name: "hidden", paths: ".decisions/0000-a.md", want: ".: 0"},
		{
			name:  "areas",
			paths: "docs/architecture/auth/ADR-400-a.md docs/architecture/db/ADR-304.1-b.md",
			want:  ".: 304.1 400",
		},
		{name: "root", paths: "adr-001-a.md adr-006-02-client.md", want: ".: 1 6"},
		{name: "series", paths: "adrs/ORG-ADR-0001-a.md adrs/ops/ORG-ADR-Ops-0001-b.md", want: ".: 1 1"},
		{name: "dates", paths: "docs/adr/20230105-a.md docs/adr/20230105-b.md", want: ".: 20230105-a 20230105-b"},
		{name: "folder each", paths: "docs/adr/0001-a/README.md docs/adr/0002-b/index.md", want: ".: 1 2"},
		{name: "two logs", paths: "docs/adr/0001-a.md web/docs/adr/0001-b.md", want: ".: 1; web: 1"},
		{name: "archive", paths: "docs/adr/0002-a.md docs/adr/archive/0001-b.md", want: ".: 1 2"},
		{
			name: "an archive that gave up one number", want: ".: 1 2 3 4 5",
			paths: `adr/0003-a.md adr/0004-e.md adr/0005-f.md
				adr/archive/0001-b.md adr/archive/0002-c.md adr/archive/0003-d.md`,
		},
		{
			name:  "an archive from before a fresh count",
			paths: "adr/0001-a.md adr/archive/0001-b.md adr/archive/0002-c.md adr/archive/0003-d.md",
			want:  ".: 1",
		},
		{
			name:  "reused numbers",
			paths: "docs/adr/ADR-1-a.md docs/_archive/v0/ADR-1-b.md docs/_archive/v0/ADR-2-c.md",
			want:  ".: 1",
		},
		{
			name: "look-alikes", want: ".: 1 7",
			paths: `docs/adr/0001-a.md docs/adr/0001-a.ja.md docs/adr/0007-email-template.md docs/adr/template.md
				docs/adr/0000-template.md docs/adr/README.md docs/adr/0008-roster.png docs/adr/assets/0009-b.md
				wiki/architecture/0002-b.md testdata/adr/0003-c.md vendor/x/adr/0004-d.md db/0005-migration.md
				notes/review-adr-6.md`,
		},
		{name: "a numbered index", paths: "adr/ADR-0001-a.md", more: files{"adr/01_adr_index.md": "# All"}, want: ".: 1"},
		{name: "a decision about the README", more: files{"adr/0001-readme.md": decided}, want: ".: 1"},
		{name: "adr-dir", paths: "notes/why/0001-a.md", more: files{".adr-dir": "notes/why\r\n"}, want: ".: 1"},
		{
			name:  "log4brains",
			paths: "why/0001-a.md",
			more:  files{".log4brains.yml": "project: {adrFolder: ./why}"},
			want:  ".: 1",
		},
		{
			name:  "govctl",
			paths: "docs/adr/ADR-0001.md",
			more:  files{"gov/config.toml": "", "gov/adr/ADR-0001-a.toml": ""},
			want:  ".: 1",
		},
		{name: "one file", more: files{"DECISIONS.md": "# Log\n## ADR-1: A\n## ADR-2: B\n"}, want: ".: 1 2"},
		{
			name: "any folders", paths: "guide/01-start.md", want: ".: 1 2",
			more: files{"ops/001-a.md": decided, "web/002-b.md": decided, "rfcs/003-c.md": decided},
		},
		{name: "tasks", paths: "docs/adr/ORG-adr-1-a.md plan/x/WP1-adr-5-b.md plan/x/WP2-adr-6-c.md", want: ".: 1"},
		{name: "dates and numbers", paths: "adr/20230105_1-a.md adr/20230105_2-b.md adr/20230207_3-c.md", want: ".: 1 2 3"},
		{
			name:  "dates and numbers of the day",
			paths: "adr/20230105-1-a.md adr/20230105-2-b.md adr/20230207-1-c.md",
			want:  ".: 20230105-1-a 20230105-2-b 20230207-1-c",
		},
		{name: "a workspace's site", paths: "apps/docs/adr/0001-a.md", want: ".: 1"},
		{name: "own prefix", more: files{"design/PADR-0001-a.md": decided}, want: ".: 1"},
		{name: "a service named media", paths: "docs/adr/0001-a.md media/docs/adr/0002-b.md", want: ".: 1; media: 2"},
		{
			name:  "an area named media",
			paths: "docs/adr/media/ADR-1-a.md",
			more:  files{"docs/adr/media/ADR-2-roster.md": "A roster."},
			want:  ".: 1",
		},
		{name: "one word", paths: "docs/DecisionRecords/0001-a.md", want: ".: 1"},
		{
			name:  "notes on records",
			paths: "docs/adr/0001-a.md",
			more:  files{"plan/learnt/ADR-0001.md": "We learnt that."},
			want:  ".: 1",
		},
		{name: "a lone draft", paths: "docs/adr/0009-a.md specs/cache/adr-9-seed.md", want: ".: 9"},
		{name: "a lone first record", paths: "docs/adr/0001-a.md web/notes/adr-1-b.md", want: ".: 1; web: 1"},
		{
			name: "an amendment's data",
			more: files{"docs/adr/ADR-7-a.md": decided, "docs/adr/ADR-7-amendment-1-counts.md": "# Counts\n"},
			want: ".: 7",
		},
		{name: "dir key", paths: "why/0005-a.md docs/adr/0001-b.md", more: files{"adr.yaml": "dir: why"}, want: ".: 5"},
		{name: "dir flag", paths: "why/0005-a.md docs/adr/0001-b.md", dirs: []string{"why"}, want: ".: 5"},
	} {
		all := files{}
		maps.Copy(all, test.more)
		for name := range strings.FieldsSeq(test.paths) {
			all[name] = "# A decision\n\nStatus: Accepted\n"
		}
		var logs []string
		for _, log := range open(all, test.dirs...).Logs {
			var numbers []string
			for _, r := range log.Records {
				numbers = append(numbers, cmp.Or(r.Number, r.ID))
			}
			logs = append(logs, fmt.Sprintf("%s: %s", log.Root, strings.Join(numbers, " ")))
		}
		if got := strings.Join(logs, "; "); got != test.want {
			t.Errorf("%s: found %q, want %q", test.name, got, test.want)
		}
	}
}

func TestUnreadPagesAreNamed(t *testing.T) {
	repo := open(files{"docs/adr/use-postgres.md": "", "docs/adr/README.md": "", "docs/adr/template.md": ""})
	if !slices.Equal(repo.Unread, []string{"docs/adr/use-postgres.md"}) {
		t.Errorf("unread: %v", repo.Unread)
	}
}

func TestFullerFolder(t *testing.T) {
	const decided, note = "# X\n\nStatus: Accepted\n\n## Decision\n", "# Notes\n\nWe talked.\n"
	for _, test := range []struct{ many, few, want string }{
		{many: decided, few: note, want: "architecture"},
		{many: decided, few: decided, want: ".notes/adr architecture"},
		{many: note, few: decided, want: ".notes/adr"},
	} {
		all := files{".notes/adr/ADR-1-cache.md": test.few}
		for n := 1; n <= 10; n++ {
			all[fmt.Sprintf("architecture/ADR-%d-x.md", n)] = test.many
		}
		var dirs []string
		for _, log := range open(all).Logs {
			dirs = append(dirs, log.Dir)
		}
		if got := strings.Join(dirs, " "); got != test.want {
			t.Errorf("the logs are %q, want %q", got, test.want)
		}
	}
}
