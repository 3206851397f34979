package source_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

func ExampleFile_Pos() {
	f := source.Decode("0001-x.md", []byte("# X\r\nStatus: Proposed\r\n"))
	fmt.Println(f.Pos(strings.Index(f.Text, "Proposed")))
	// Output: 0001-x.md:2:9
}

// An edit keeps the file's byte-order mark and line ends.
func ExampleFile_Apply() {
	f := source.Decode("0001-x.md", []byte("\ufeff# X\r\nStatus: Proposed\r\n"))
	start := strings.Index(f.Text, "Proposed")
	data, err := f.Apply(source.Edit{Start: start, End: start + len("Proposed"), New: "Accepted"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", data)
	// Output: "\ufeff# X\r\nStatus: Accepted\r\n"
}
