// Custom-rule is adrvet with one more rule.
package main

import (
	"example.com/custom-rule/experimental"

	"github.com/adrvet/adrvet"
)

func main() { adrvet.Main(experimental.Analyzer) }
