package source

// A Listing is every file below a root that git does not ignore.
type Listing struct {
	Files   []string // sorted, slash-separated; may name a tracked file that was deleted
	Skipped []Skip
}

// A Skip is something that could not be looked at.
type Skip struct {
	Path, Reason string
}
