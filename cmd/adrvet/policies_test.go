package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/shlex"
)

// git runs git in the project, apart from the user's settings.
func (p *project) git(args ...string) {
	p.Helper()
	settings := strings.Fields("git -c user.name=test -c user.email=test@example.com " +
		"-c commit.gpgsign=false -c core.hooksPath=none")
	if _, code, output := p.run(append(settings, args...)...); code != 0 {
		p.Fatalf("git %s: %s", args[0], output)
	}
}

func (p *project) commit() {
	p.Helper()
	p.git("init", "-q", "-b", "main")
	p.git("add", "-A")
	p.git("commit", "-q", "-m", "step")
}

// example matches a fenced block, and the name of a file on a line above it.
var example = regexp.MustCompile("(?m)^(?:`(?P<file>\\S+)`:\n\n)?```(?P<language>\\w+)\n(?P<text>(?s:.*?))^```\n")

// TestPoliciesPage runs the page's examples. A block under a file's name is the
// file or a diff to it, and a console block is commands with their output.
func TestPoliciesPage(t *testing.T) {
	page, err := os.ReadFile("../../docs/policies.md")
	if err != nil {
		t.Fatal(err)
	}
	var p *project
	checks, end := 0, 0
	for _, at := range example.FindAllSubmatchIndex(page, -1) {
		if strings.Contains(string(page[end:at[0]]), "\n## ") {
			p = &project{T: t, dir: t.TempDir()}
			p.git("init", "-q", "-b", "main")
		}
		m := example.FindStringSubmatch(string(page[at[0]:at[1]]))
		name, text := m[example.SubexpIndex("file")], m[example.SubexpIndex("text")]
		switch m[example.SubexpIndex("language")] {
		case "console":
			checks += p.replay(text)
		case "diff": // pairs of a "-" line and a "+" line
			for lines := strings.Split(text, "\n"); len(lines) > 1; lines = lines[2:] {
				p.replace(name, lines[0][1:], lines[1][1:])
			}
		default:
			p.write(name, text)
		}
		end = at[1]
	}
	if want := strings.Count(string(page), "$ adrvet"); checks != want {
		t.Errorf("ran %d of the page's %d checks", checks, want)
	}
}

func (p *project) replay(session string) (checks int) {
	p.Helper()
	for _, step := range strings.Split("\n"+session, "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		args, err := shlex.Split(command)
		if err != nil {
			p.Fatal(err)
		}
		if args[0] == "git" {
			p.git(args[1:]...)
			continue
		}
		if _, _, got := p.run(args...); strings.TrimSpace(got) != strings.TrimSpace(want) {
			p.Errorf("%s printed:\n%s\nand the page says:\n%s", command, got, want)
		}
		checks++
	}
	return checks
}

func TestGitProcessesDoNotGrowWithTheLog(t *testing.T) {
	count := func(size int, policy string) int {
		p := &project{T: t, dir: t.TempDir()}
		each := func(text string) {
			for n := range size {
				p.write("docs/adr/"+strconv.Itoa(n+1)+"-x.md", "# X\n\nStatus: Accepted\n\n"+text)
			}
		}
		p.write("adr.yaml", policy)
		each("One.\n")
		p.commit()
		each("Two.\n")
		trace := filepath.Join(t.TempDir(), "trace")
		t.Setenv("GIT_TRACE", trace)
		findings, _, output := p.run("adrvet", "check", "--verbose")
		if policy != "" && len(findings) != size {
			t.Fatalf("want %d findings:\n%s", size, output)
		}
		text, err := os.ReadFile(trace)
		if err != nil {
			t.Fatal(err)
		}
		t.Setenv("GIT_TRACE", "0")
		return strings.Count(string(text), "built-in: git ")
	}
	const frozen = "policy: {frozen: {}}"
	if few, many := count(2, frozen), count(60, frozen); few != many || few == 0 {
		t.Errorf("git ran %d times for 2 records, and %d times for 60", few, many)
	}
	if n := count(60, ""); n > 3 {
		t.Errorf("git ran %d times for a log that asks for no history", n)
	}
}

func TestHistoryOverturnsCache(t *testing.T) {
	underEachDriver(t, func(p *project) {
		if _, _, output := p.runDriver(); !strings.Contains(output, "frozen compared nothing") {
			p.Fatalf("no word of the missing history:\n%s", output)
		}
		p.commit()
		p.git("checkout", "-q", "-b", "work")
		p.replace(record1, "\n# ADR-1: ", "\n# ADR-1: Never ")
		p.commit()
		p.expect(0, "(frozen)")
		p.git("branch", "-f", "main", "work") // only the base moves
		p.passes()
		p.git("branch", "-f", "main", "work~")
		p.expect(0, "(frozen)")

		if p.driver.name != "golangci-lint" { // which takes it as a setting
			_, code, output := p.runDriver("-base=mian")
			if code == 0 || !strings.Contains(output, `base "mian"`) {
				p.Fatalf("exit code %d:\n%s", code, output)
			}
		}
	})
}

func TestPolicyFilesOverturnCache(t *testing.T) {
	underEachDriver(t, func(p *project) {
		const test = "package track\n\nimport \"testing\"\n\nfunc TestPoll(t *testing.T) {}\n"
		p.replace(config, "surfaces:", `policy:
  required-record: {paths: [API.txt]}
  dispositions: {file: fates.yaml, archive: old}
  enforcement: {grandfathered: [1, 2, 3, 4, 5, 6, 7]}
surfaces:`)
		p.write("docs/adr/ADR-40-poll.md",
			"# Poll\n\nStatus: Accepted\nEnforcement: enforced\nEnforced by: gotest:./track::TestPoll\n")
		p.write("track/poll_test.go", test)
		p.write("API.txt", "one\n")
		p.write("old/0090-tape.md", "# Tape\n")
		p.write("fates.yaml", "- {v0: 90, disposition: retired}\n")
		p.commit()
		for _, edit := range []struct{ file, old, with, finding string }{
			{"track/poll_test.go", "TestPoll", "TestPush", "(enforcement)"},
			{"API.txt", "one", "two", "(required-record)"},
			{"fates.yaml", "retired", "merged-into", "(dispositions)"},
		} {
			p.passes()
			p.replace(edit.file, edit.old, edit.with)
			p.expect(0, edit.finding)
			p.replace(edit.file, edit.with, edit.old)
		}
	})
}
