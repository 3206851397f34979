package finding_test

import (
	"fmt"

	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A fix is edits to the decoded text. Applying them keeps the file's own line ends.
func ExampleFix() {
	file := source.Decode("notes.txt", []byte("colour\r\n"))
	fix := finding.Fix{Message: "Spell it color", File: file, Edits: []source.Edit{{Start: 4, End: 5}}}
	fixed, err := fix.File.Apply(fix.Edits...)
	fmt.Printf("%q %v\n", fixed, err)
	// Output: "color\r\n" <nil>
}
