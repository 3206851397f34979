package requiredrecord_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
)

const base = `
-- adr.yaml --
policy:
  required-record: {paths: [ARCHITECTURE.md, "shop/api/**/*.proto"]}
-- ARCHITECTURE.md --
Packages have no cycles.
<!-- adrvet:ignore required-record a typo -->
-- shop/api/v1/orders.proto --
message Order {}
-- shop/docs/adr/0001-queue.md --
# 1. Queue

Status: Accepted

Jobs share one queue.
`

func TestRule(t *testing.T) {
	const (
		orders  = "shop/api/v1/orders.proto"
		changed = "-- " + orders + " --\nmessage Order { int64 cents = 1; }\n"
		queue   = "-- shop/docs/adr/0001-queue.md --\n# 1. Queue\n\nStatus: Accepted\n\n"
		added   = "-- shop/docs/adr/0002-cents.md --\n"
	)
	for _, test := range []struct{ name, files, want string }{
		{"changed", changed, orders},
		{"added", "-- shop/api/users.proto --\n", "shop/api/users.proto"},
		{"record reflowed", changed + queue + "Jobs share\none queue.\n", orders},
		{"record rejected", changed + added + "# 2. Cents\n\nStatus: Rejected\n", orders},
		{"record empty", changed + added, orders},
		{"waiver with no reason", changed + "// adrvet:ignore required-record\n", orders},
		{
			name:  "waiver spent",
			files: "-- ARCHITECTURE.md --\nCycles are fine.\n<!-- adrvet:ignore required-record a typo -->\n",
			want:  "ARCHITECTURE.md",
		},

		{"not guarded", "-- shop/api/README.md --\nRead me.\n", ""},
		{"record written", changed + added + "# 2. Cents\n\nStatus: Proposed\n", ""},
		{"record amended", changed + queue + "Jobs share one queue.\n\n## Amendment\n\nIn cents.\n", ""},
		{"waived", changed + "// adrvet:ignore required-record never released\n", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			root := checktest.Commit(t, txtar.Parse([]byte(base)).Files)
			for _, f := range txtar.Parse([]byte(test.files)).Files {
				if err := os.WriteFile(filepath.Join(root, f.Name), f.Data, 0o666); err != nil {
					t.Fatal(err)
				}
			}
			res := checktest.Check(t, root)
			got := res.Notes
			for _, f := range res.Findings {
				if f.Rule == "required-record" {
					got = append(got, f.Pos.Filename)
				}
			}
			if !slices.Equal(got, strings.Fields(test.want)) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
