package notes

// Export is cut (ADR-1). // want `is about "export"`
func Export[T any](T) { helper() }

// helper is cut too (ADR-1), and cut code may use it. // want `is about "export"`
func helper() {}

// A Writer is cut (ADR-1). // want `is about "export"`
type Writer struct{}

// Close is part of its type, and no user of it.
func (Writer) Close() {}

// These are cut (ADR-1). // want `is about "export"`
const (
	CSV = iota
	TSV
)

// A Note stays (ADR-2), and outlives the cut (ADR-3).
type Note struct {
	// Saved is cut (ADR-1). // want `is about "export"`
	Saved bool
	Text  string
}
