package source

// A Listing is every file below a root that git does not ignore.
type Listing struct {
	Files   []string // sorted, slash-separated; may name a tracked file that was deleted
	Skipped []Skip
	Absent  []string // those of Files that a sparse checkout leaves off the disk
	Gaps    []Skip   // where tracked files may be missing from Files; each Reason says how to mend that
}

// A Skip is something that could not be looked at.
type Skip struct {
	Path, Reason string
}
