package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A project is a copy of the example, which a test edits between runs so that
// each run meets the cache of the last.
type project struct {
	*testing.T
	dir    string
	driver goDriver
	cache  string
	strict bool
}

type goDriver struct {
	name     string
	failCode int
	command  func(p *project) []string
}

var goDrivers = []goDriver{
	{"multichecker", 3, func(p *project) []string { return []string{"adrvet", fmt.Sprint("-strict=", p.strict)} }},
	{"vet", 1, func(p *project) []string {
		tool, _ := exec.LookPath("adrvet") // TestMain put it there
		return []string{"go", "vet", "-vettool=" + tool, fmt.Sprint("-strict=", p.strict)}
	}},
	{"golangci-lint", 1, func(p *project) []string {
		config, err := os.ReadFile("../../examples/golangci-lint/.golangci.yml")
		if err != nil {
			p.Fatal(err)
		}
		p.write(".golangci.yml", strings.Replace(string(config), "strict: false", fmt.Sprint("strict: ", p.strict), 1))
		// Alone, since another linter would load types and hide a plugin that lacks them.
		return []string{os.Getenv("ADRVET_GOLANGCI_LINT"), "run", "--default=none", "--allow-parallel-runners"}
	}},
}

// underEachDriver runs a test on a fresh copy of the example for each driver.
func underEachDriver(t *testing.T, test func(p *project)) {
	t.Parallel()
	for _, driver := range goDrivers {
		t.Run(driver.name, func(t *testing.T) {
			if driver.name == "golangci-lint" && os.Getenv("ADRVET_GOLANGCI_LINT") == "" {
				t.Skip("set ADRVET_GOLANGCI_LINT to a build of testdata/golangci-lint, as .ci/run does")
			}
			t.Parallel()
			p := &project{T: t, dir: t.TempDir(), cache: t.TempDir(), driver: driver}
			if err := os.CopyFS(p.dir, os.DirFS("../../testdata/example")); err != nil {
				t.Fatal(err)
			}
			// Packages as large as net/http would make every run slow.
			p.write("main.go", `package main

import "example.com/parcel/sms"

func main() { sms.Send("", "POST /v1/poll") }
`)
			p.write("sms/sms.go", "package sms\n\n// Send texts a recipient (ADR-2).\nfunc Send(phone, text string) {}\n")
			p.write("track/track.go", "package track\n\n// We poll (ADR-3), and forget (ADR-7).\nconst Minutes = 15\n")
			test(p)
		})
	}
}

func (p *project) write(name, text string) {
	p.Helper()
	name = filepath.Join(p.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		p.Fatal(err)
	}
}

func (p *project) replace(name, old, with string) {
	p.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil || !strings.Contains(string(text), old) {
		p.Fatalf("%s does not hold %q (%v)", name, old, err)
	}
	p.write(name, strings.Replace(string(text), old, with, 1))
}

func (p *project) remove(name string) {
	p.Helper()
	if err := os.RemoveAll(filepath.Join(p.dir, name)); err != nil {
		p.Fatal(err)
	}
}

// findingLine matches a finding as any driver prints it.
var findingLine = regexp.MustCompile(`(?m)^(?P<place>\S+:\d+:\d+): (?:adrvet: )?` +
	`(?P<message>(?:error|warning): .*? \([a-z-]+\))(?: \[.*\])?(?: \(adrvet\))?$`)

func (p *project) run(args ...string) (findings []string, code int, output string) {
	p.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = p.dir
	cmd.Env = append(cmd.Environ(), "GOLANGCI_LINT_CACHE="+p.cache,
		"GOFLAGS=-buildvcs=false", "GOWORK=off", "GORACE=atexit_sleep_ms=0")
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		p.Fatal(err)
	}
	for _, m := range findingLine.FindAllStringSubmatch(string(out), -1) {
		place := strings.TrimPrefix(m[findingLine.SubexpIndex("place")], p.dir+string(filepath.Separator))
		findings = append(findings, filepath.ToSlash(filepath.Clean(place))+": "+m[findingLine.SubexpIndex("message")])
	}
	slices.Sort(findings)
	return findings, cmd.ProcessState.ExitCode(), string(out)
}

// runDriver runs the project's driver on every package.
func (p *project) runDriver(flags ...string) (findings []string, code int, output string) {
	p.Helper()
	return p.run(slices.Concat(p.driver.command(p), flags, []string{"./..."})...)
}

// expect runs the driver, and requires the findings of check, each once, with
// that many users of cut code besides. Each of has must be among them.
func (p *project) expect(users int, has ...string) {
	p.Helper()
	want, _, _ := p.run("adrvet", "check", "--verbose")
	got, code, output := p.runDriver()
	if !p.strict {
		isWarning := func(f string) bool { return strings.Contains(f, ": warning: ") }
		want, got = slices.DeleteFunc(want, isWarning), slices.DeleteFunc(got, isWarning)
	}
	wantCode := 0
	if len(want)+users > 0 {
		wantCode = p.driver.failCode
	}
	rest := slices.DeleteFunc(slices.Clone(got), func(f string) bool { return strings.Contains(f, " is governed by ") })
	if !slices.Equal(rest, want) || len(got)-len(rest) != users || code != wantCode {
		p.Fatalf("exit code %d, and:\n%s\nwant %d, %d users of cut code, and:\n%s",
			code, output, wantCode, users, strings.Join(want, "\n"))
	}
	for _, text := range has {
		if !strings.Contains(strings.Join(got, "\n"), text) {
			p.Fatalf("no finding holds %q:\n%s", text, output)
		}
	}
}

func (p *project) passes() {
	p.Helper()
	if _, code, output := p.runDriver(); code != 0 {
		p.Fatalf("exit code %d:\n%s", code, output)
	}
}

const (
	config  = "docs/adr/adr.yaml"
	record1 = "docs/adr/ADR-1-track-parcels.md"
	cut     = "docs/adr/ADR-5-stop-sending-texts.md"
	badKind = record1 + `:3:7: error: kind "verdict"`
)

func (p *project) breakRecord() { p.replace(record1, "kind: decision", "kind: verdict") }

func TestWarningsFailOnlyWithStrict(t *testing.T) {
	underEachDriver(t, func(p *project) {
		_, code, output := p.runDriver()
		if code != 0 || !strings.Contains(output, "warning") {
			p.Fatalf("exit code %d, want 0 and a word of the warnings:\n%s", code, output)
		}
		p.strict = true
		p.expect(1, "main.go:5:19: warning: sms.Send is governed by ADR-2",
			"(citation-stale)", "(citation-proposed)", "route:/v1/poll")
	})
}

func TestNoLogIsSaid(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.remove("docs")
		p.expect(0, "ADR-2 does not exist: there are no records")
		p.remove("track")
		p.replace("sms/sms.go", " (ADR-2)", "")
		if _, code, output := p.runDriver(); code != 0 || !strings.Contains(output, "found no decision records") {
			p.Fatalf("exit code %d:\n%s", code, output)
		}
	})
}

func TestRecordEditOverturnsCache(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.passes()
		p.breakRecord()
		p.expect(0, badKind)
		p.replace(record1, "kind: verdict", "kind: decision")
		p.passes()
		p.write("track/more.go", "package track\n\n// See ADR-4.\n")
		p.passes()
		p.remove("docs/adr/ADR-4-take-webhooks.md")
		p.expect(0, "track/more.go:3:8: error: ADR-4 does not exist")
	})
}

func TestFactsCarryNoStatus(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.passes()
		p.replace(cut, "status: accepted", "status: accepted\nenacted: 3f9c2a1")
		p.expect(1, "main.go:5:19: error: sms.Send is governed by ADR-2")
		p.replace(cut, "status: accepted\nenacted: 3f9c2a1", "status: rejected")
		p.passes()
		p.replace(cut, "status: rejected", "status: accepted\nenacted: 3f9c2a1")
		p.expect(1)
	})
}

func TestBrokenInputFailsEveryRun(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.replace(record1, "verb: add", "verb: [add")
		p.replace(cut, "verb: cut", "verb: cutt")
		for range 2 {
			p.expect(0, record1+":4:1: error: invalid YAML", `unknown verb "cutt"`)
		}
		p.replace(config, "surfaces:", "surfaces: {")
		for range 2 {
			p.expect(0, "(contract)")
		}
	})
}

func TestRecordFindingsSurviveTheAnchor(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.breakRecord()
		p.replace("main.go", "package main", "// Code generated by hand. DO NOT EDIT.\n\n//nolint:all\npackage main")
		p.write("main_test.go", "package main\n")
		p.write("outside_test.go", "package main_test\n")
		p.expect(0, badKind)
		// The root has no package left, so another must take over.
		p.remove("main.go")
		p.remove("main_test.go")
		p.remove("outside_test.go")
		p.write("a_tools.go", "//go:build tools\n\npackage tools\n")
		p.expect(0, badKind)
		p.remove("sms")
		p.expect(0, badKind)
	})
}

func TestEveryGoFileCountsOnce(t *testing.T) {
	underEachDriver(t, func(p *project) {
		for name, head := range map[string]string{
			"track/other_plan9.go":    "package track",
			"track/tagged.go":         "//go:build integration\n\npackage track",
			"track/track_test.go":     "package track",
			"track/outside_test.go":   "package track_test",
			"onlytags/only.go":        "//go:build tools\n\npackage onlytags",
			"onlytests/only_test.go":  "package onlytests",
			"archive/tar.go":          "package archive",
			"store/snapshots/snap.go": "package snapshots",
		} {
			p.write(name, head+"\n\n// Decided in ADR-40.\n")
		}
		p.write("fixtures/fixtures.go", "package fixtures\n\n// Decided in ADR-1.\n")
		p.expect(0, "other_plan9.go", "tagged.go", "track_test.go", "outside_test.go",
			"only.go", "only_test.go", "tar.go", "snap.go")
		p.replace("onlytags/only.go", "ADR-40", "ADR-41")
		p.replace("track/tagged.go", "ADR-40", "ADR-42")
		p.expect(0, "ADR-41", "ADR-42")
	})
}

func TestManyFindingsPassDefaultLimits(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.strict = true
		comments := strings.Repeat("// ADR-7\n", 60) + strings.Repeat("// ADR-3, ADR-40\n", 10)
		p.write("track/many.go", "package track\n\n"+comments)
		for n := 10; n < 20; n++ {
			p.write(fmt.Sprintf("docs/adr/ADR-%d-empty.md", n), "---\ncontract: adr/v1\nkind: decision\n---\n# Empty\n")
		}
		p.expect(1, "many.go:62:", "many.go:72:", "ADR-19")
	})
}

func TestWaiversAndBaselineHold(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.strict = true
		p.replace("main.go", "func main", "// adrvet:ignore citation-enactment goes with the next release\nfunc main")
		p.breakRecord()
		p.replace(config, "surfaces:", "lint: {baseline: known.json}\nsurfaces:")
		p.run("adrvet", "check", "--write-baseline")
		p.passes()
		p.replace("track/track.go", "package track\n", "package track\n\n// Moved down, by ADR-40.\n")
		p.expect(0, "ADR-40")
		p.replace("track/track.go", "(ADR-3)", "no more")
		p.expect(0, "known.json")
	})
}
