package disposition

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

func read(t *testing.T, text string) ([]Row, []node.Problem, bool) {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "dispositions.yaml"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(records.Disk(root), &records.Log{Root: ".", Dir: ".", Config: contract.Default()})
}

func TestReadRow(t *testing.T) {
	for _, test := range []struct {
		text, number, kind string
		targets            int
	}{
		{"- {v0: 7, disposition: retired}", "7", Retired, 0},
		{"- {id: V0-007, disposition: Merged into, target: 2}", "7", Merged, 1},
		{"dispositions: [{number: 7, disposition: carried-forward-as, targets: [2, 3]}]", "7", Carried, 2},
		{"- {disposition: lost}", "", "", 0},
	} {
		rows, problems, ok := read(t, test.text)
		if !ok || len(problems) > 0 || len(rows) != 1 {
			t.Errorf("%s: got %v, %v, %v", test.text, rows, problems, ok)
			continue
		}
		row := rows[0]
		ref, _ := row.Ref()
		if ref.Number != test.number || row.Kind() != test.kind || len(row.Targets) != test.targets {
			t.Errorf("%s: got number %q, kind %q and %d targets", test.text, ref.Number, row.Kind(), len(row.Targets))
		}
	}
}

func TestReadRefusesWhatIsNoList(t *testing.T) {
	_, problems, ok := read(t, "7: retired\n")
	if ok || len(problems) != 1 || !strings.Contains(problems[0].Message, "must hold a list") {
		t.Errorf("got %v, %v", problems, ok)
	}
}
