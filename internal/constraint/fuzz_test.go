package constraint

import (
	"strings"
	"testing"
)

func FuzzParseLine(f *testing.F) {
	for _, line := range []string{
		"governs a/*.{js,ts} except b  # why",
		`forbid text "a # b" /x\/y/ in "a b" with tests`,
		"forbid use gopkg.in/yaml.v3.Node.Decode ..Root",
		"require value ./a.B = 15 * time.Second / 2",
		`require matches /(\w+)/ in a = "x", y`,
		"lift ADR-7 forbid import ./a/*/...",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		c, fault := parseLine("project", line)
		if fault != nil && (fault.offset > len(line) || fault.message == "") {
			t.Fatalf("%q has the fault %+v", line, fault)
		}
		if c == nil {
			return
		}
		// What a finding quotes must be what a lift line can repeat.
		if again, _ := parseLine("project", c.Text); again == nil || again.key != c.key {
			t.Fatalf("%q is quoted as %q, which reads differently", line, c.Text)
		}
	})
}

func TestLimits(t *testing.T) {
	for _, line := range []string{
		"governs " + strings.Repeat("a", MaxLine),
		`forbid text "` + strings.Repeat("a", MaxPattern) + `"`,
		"governs " + strings.Repeat("{a,b}", 5),
	} {
		if _, fault := parseLine(".", line); fault == nil || !strings.Contains(fault.message, "the limit of") {
			t.Errorf("%.30s: got %v", line, fault)
		}
	}
}
