package cli_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/frontend/cli"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// anyText draws what a shell can pass, with plenty that means something in YAML, TOML or Markdown.
var anyText = rapid.Custom(func(t *rapid.T) string {
	tricky := rapid.SampledFrom([]string{
		"PR #612", ": ", `"`, "'", "\n", "\r", "\t", " ", "yes",
		"null", "0123456", "1e5", "2030-01-02", "---", "- ", "|", `\`, "`", "```", "*", "&a",
		"[", "]", "{", "}", ",", "#", "<!--", "-->", "<b>", "[a](b)", "../",
		"/", "\u2028", "\u0085", "\ufeff", "\x1b[2J", "é", "決定", "7. ", "ADR-9", "template",
		"Status", "\n## Status\n\nAccepted\n",
		"\nPrevious status: accepted", " adrvet:ignore-file frozen x", "TODO(adrvet): x",
	})
	parts := rapid.SliceOfN(rapid.OneOf(tricky, tricky, rapid.String()), 1, 4).Draw(t, "parts")
	return strings.ReplaceAll(strings.Join(parts, ""), "\x00", "")
}).Filter(func(text string) bool { return outline.Escape(text) != "" })

// A project is a folder to run commands in.
type project struct {
	rapid.TB
	dir string
}

func (p project) write(name, text string) {
	if err := os.MkdirAll(filepath.Dir(filepath.Join(p.dir, name)), 0o777); err != nil {
		p.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o666); err != nil {
		p.Fatal(err)
	}
}

func (p project) read(name string) string {
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.Fatal(err)
	}
	return string(data)
}

func (p project) run(args ...string) string {
	var stdout, stderr strings.Builder
	env := cli.Env{Dir: p.dir, Rules: analyzers.All(), Stdout: &stdout, Stderr: &stderr}
	if code := cli.Run(context.Background(), env, args); code != 0 {
		p.Errorf("%q exits %d:\n%s%s", args, code, &stdout, &stderr)
	}
	return strings.TrimSpace(stdout.String())
}

// property runs a check on a fixed series of cases, each in a new project.
func property(t *testing.T, check func(t *rapid.T, p project)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(rt *rapid.T) { check(rt, project{rt, t.TempDir()}) })
}

// fieldsOf decodes frontmatter as any other program would, so that 0123456 must come back as text.
func fieldsOf(t *rapid.T, raw string) (fields map[string]any) {
	text := source.Decode("", []byte(raw)).Text
	front, _ := outline.Frontmatter(text)
	if err := yaml.Unmarshal([]byte(text[front.Start:front.End]), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

func lastEntry(list any) map[string]any { return list.([]any)[len(list.([]any))-1].(map[string]any) }

func TestNewReadsBack(t *testing.T) {
	logs := [][2]string{
		{"docs/adr/adr.yaml", "contract: adr/v1\n"},
		{"docs/adr/0001-a.md", "# 1. A\n\nDate: 2030-01-02\n\n## Status\n\nAccepted\n"},
		{"docs/adr/0001-a.md", "---\nstatus: accepted\n---\n# A\n"},
		{"docs/adr/ADR-0001-a.toml", "[adr]\ntitle = \"A\"\nstatus = \"accepted\"\n"},
	}
	property(t, func(t *rapid.T, p project) {
		log, title, text := rapid.SampledFrom(logs).Draw(t, "log"), anyText.Draw(t, "title"), anyText.Draw(t, "text")
		p.write(log[0], log[1])
		args := []string{"new"}
		if log == logs[0] {
			args = append(args, "--verb=add", "--capability=c", "--agent="+text, "--model="+text, "--basis=standard="+text)
		}
		file := p.run(append(args, "--", title)...)
		r := records.Open(p.dir).At(file)
		if r == nil || filepath.Dir(file) != filepath.FromSlash("docs/adr") || r.Status != records.Proposed {
			t.Fatalf("%q is not a proposed record of the log", file)
		}
		if r.Title != title {
			t.Errorf("the title reads back as %q", r.Title)
		}
		if r.Typed() {
			fields := fieldsOf(t, p.read(file))
			agent := fields["agent"].(map[string]any)
			if agent["name"] != text || agent["model"] != text || lastEntry(fields["basis"])["standard"] != text {
				t.Errorf("the fields read back as %q", fields)
			}
		}
		p.run("index")
		page := source.Decode("docs/adr/README.md", []byte(p.read("docs/adr/README.md")))
		rows := catalog.Read(r.Log, page).Generated
		last := rows[len(rows)-1]
		if len(rows) != len(r.Log.Records) || last.Record != r || last.Status != records.Proposed {
			t.Errorf("the title broke the index:\n%s", page.Text)
		}
		p.run("index", "--check")
	})
}

const (
	head = "---\n# A comment.\nkind:   'note'   # and another\nconsidered:\n-   {operator: a, said: b, via: c}\n"
	tail = "contract: adr/v1\n---\n\n# ADR-1: Café\n\n## Own section  \n\ttext\n"
)

var savings = map[string]func(string) string{
	"plain": func(s string) string { return s },
	"crlf":  func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	"utf16": func(s string) string {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return wide
	},
}

func TestEditsReadBackAndKeepOtherBytes(t *testing.T) {
	const file = "docs/adr/ADR-1-cafe.md"
	property(t, func(t *rapid.T, p project) {
		save := savings[rapid.SampledFrom([]string{"plain", "crlf", "utf16"}).Draw(t, "saving")]
		text := anyText.Draw(t, "text")
		before := head + "status: \"proposed\" # for now\n" + tail
		p.write("docs/adr/adr.yaml", "contract: adr/v1\nkinds: {note: {}}\n")
		p.write(file, save(before))
		p.run("consider", "1", "--operator="+text, "--said="+text, "--via="+text)
		p.run("concern", "1", "--said="+text, "--resolve="+text)
		p.run("concern", "1", "--withdraw="+text)
		p.run("reject", "1", "--reason="+text)

		fields := fieldsOf(t, p.read(file))
		considered, concern := lastEntry(fields["considered"]), lastEntry(fields["concern"])
		written := []any{
			considered["operator"], considered["said"], considered["via"],
			concern["said"], concern["resolve"], concern["withdrawn"],
		}
		for _, got := range written {
			if got != text {
				t.Errorf("a field reads back as %#v", got)
			}
		}
		after := source.Decode(file, []byte(p.read(file))).Text
		_, note, _ := strings.Cut(after, "\ttext\n")
		if !strings.Contains(note, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
			t.Errorf("the reason is not in %q", note)
		}
		if save(after) != p.read(file) {
			t.Error("the encoding or the line ends changed")
		}
		// Take out what the commands added, and the rest must be as it was.
		cut := func(text, from, to string) string {
			start := strings.Index(text, from)
			return text[:start] + text[start+strings.Index(text[start:], to):]
		}
		rest := cut(cut(strings.TrimSuffix(after, note), "\n- operator:", "\nstatus:"), "\nconcern:", "\n---\n")
		if rest != strings.Replace(before, "proposed", "rejected", 1) {
			t.Errorf("other bytes changed:\n%s", rest)
		}
		p.run("archive", "1", "--reason="+text)
		p.run("check", "--strict")
		if r := records.Open(p.dir).Logs[0].Records[0]; r.Status != records.Archived || r.Outcome() != records.Rejected {
			t.Errorf("the reason made the record %s, and %s before", r.Status, r.Outcome())
		}
	})
}

func TestNewAtOnceGetsDifferentNumbers(t *testing.T) {
	const writers = 8
	p := project{t, t.TempDir()}
	p.run("init")
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() { p.run("new", strings.Repeat("x", i+1)) })
	}
	group.Wait()
	if all := records.Open(p.dir).Logs[0].Records; len(all) != writers || all[writers-1].Family() != writers {
		t.Errorf("got %v", all)
	}
}
