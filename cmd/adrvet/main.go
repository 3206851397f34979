// Adrvet checks decision records, and the ADR-N citations of them in code.
//
// Run "adrvet check" in a repository in any language. In a Go module it is also
// a multichecker ("adrvet ./...") and a vet tool ("go vet -vettool").
package main

import "github.com/adrvet/adrvet"

func main() { adrvet.Main() }
