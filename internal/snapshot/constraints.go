package snapshot

import (
	"github.com/adrvet/adrvet/internal/constraint"
)

// Constraints returns what the records' adrvet blocks say.
func (s *Snapshot) Constraints() *constraint.Set { return s.constraints() }

// MayHaveConstraints reports whether any record may have a block, without parsing
// the records. Under go vet each package is a process, and most need not parse them.
func (s *Snapshot) MayHaveConstraints() bool { return s.mayHaveConstraints() }

func (s *Snapshot) searchForBlocks() bool {
	for path := range s.Sketch().Names() {
		if f, err := s.Sketch().Text(path); err == nil && constraint.MayHaveBlock(f.Text) {
			return true
		}
	}
	return false
}
