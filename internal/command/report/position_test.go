package report_test

import (
	"encoding/json"
	"go/token"
	"io"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/rule/finding"
)

func TestEndAndRelatedPositions(t *testing.T) {
	// The clef is 4 bytes and 2 UTF-16 units, and é is 2 bytes and 1 unit.
	root := checktest.Write(t, []txtar.File{
		{Name: "a.py", Data: []byte("# 𝄞 café au lait\n")},
		{Name: "b.md", Data: []byte("\né here\n")},
	})
	res := &check.Result{
		Snapshot: checktest.Open(t, root),
		Findings: []finding.Finding{{
			Pos: token.Position{Filename: "a.py", Line: 1, Column: 8},
			End: token.Position{Filename: "a.py", Line: 1, Column: 13},
			Related: []finding.Related{
				{Pos: token.Position{Filename: "b.md", Line: 2, Column: 4}, Message: "see"},
			},
		}},
	}
	tests := map[string]struct {
		write func(io.Writer) error
		want  []string
	}{
		"json": {
			write: func(w io.Writer) error { return report.JSON(w, res) },
			want: []string{
				`"line":1,"column":8,"end_line":1,"end_column":13`,
				`"related":[{"path":"b.md","line":2,"column":4,"message":"see"}]`,
			},
		},
		"sarif": {
			write: func(w io.Writer) error { return report.SARIF(w, res, "v1") },
			want: []string{
				`"region":{"startLine":1,"startColumn":6,"endLine":1,"endColumn":10}`,
				`"relatedLocations":[{"id":1,"physicalLocation":{"artifactLocation":{"uri":"b.md"`,
				`"region":{"startLine":2,"startColumn":3}},"message":{"text":"see"}`,
			},
		},
	}
	for format, test := range tests {
		compact, err := json.Marshal(json.RawMessage(output(t, test.write)))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range test.want {
			if !strings.Contains(string(compact), want) {
				t.Errorf("%s lacks %s:\n%s", format, want, compact)
			}
		}
	}
}
