package contract_test

import (
	"fmt"

	"github.com/adrvet/adrvet/contract"
)

// A mistake is a problem with a position, and the rest of the file still counts.
func ExampleParse() {
	config := contract.Parse("adr.yaml", []byte(`contract: adr/v1
capabilities:
  search: Find a page by its words
alaises: {parked: proposed}
`))
	fmt.Println(config.Contract.Text, config.KindNames(), config.CapabilityNames())
	for _, problem := range config.Problems {
		fmt.Println(problem.Pos, problem.Message)
	}
	// Output:
	// adr/v1 [decision spec] [search]
	// adr.yaml:4:1 unknown key "alaises"; did you mean "aliases"?
}
