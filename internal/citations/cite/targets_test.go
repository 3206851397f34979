package cite

import (
	"testing"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func TestMentions(t *testing.T) {
	for _, test := range []struct {
		name, pattern, text string
		want                int
	}{
		{name: "ingest", text: "// cli:ingest.", want: 1},
		{name: "ingest", text: "// cli:ingest-batch my-cli:ingest cli:ingest/", want: 0},
		{name: "ingest", text: `run("ingest")`, want: 0},
		{name: "/v1/jobs", text: `route("/v1/jobs", "GET /v1/jobs", "/v1/jobs/7")`, want: 2},
		{name: "ingest", pattern: `command\("{name}"\)`, text: `command("ingest") // cli:ingest`, want: 2},
		{name: "re-run", pattern: `command\("{name}"\)`, text: `print("re-run")`, want: 0},
	} {
		f := scan.New(source.Decode("a.go", []byte(test.text)))
		target := records.Target{Surface: "cli", Name: test.name}
		var named []int
		scan.Occurrences(f.Text, test.name, func(at int) { named = append(named, at) })
		if got := mentions(f, target, test.pattern, named); len(got) != test.want {
			t.Errorf("%q mentions %s at %v, want %d places", test.text, test.name, got, test.want)
		}
	}
}
