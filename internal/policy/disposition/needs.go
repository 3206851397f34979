package disposition

import (
	"github.com/adrvet/adrvet/records"
)

// Files returns what a rule reads when it reads a log's dispositions.
func Files(_ *records.Repo, log *records.Log) []string { return []string{File(log)} }
