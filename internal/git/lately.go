package git

import (
	"context"
	"strings"
)

// ChangedLately returns the day on which each file below some folders last changed, by its path from root.
// It looks at their latest commits only, and is empty without history.
func ChangedLately(ctx context.Context, root string, folders []string) map[string]string {
	days := map[string]string{}
	// The one commit of a shallow clone would seem to have written every file.
	args := []string{"log", "--max-count=20", "--min-parents=1", "--no-merges", "--format=%x00/%cs", "-z"}
	args = append(args, "--name-only", "--no-renames", "--relative", "--")
	out, _ := Run(ctx, root, append(args, folders...)...)

	var day string
	for _, field := range Fields(out) {
		field = strings.TrimPrefix(field, "\n")
		if date, isCommit := strings.CutPrefix(field, "/"); isCommit {
			day = date
		} else if days[field] == "" {
			days[field] = day
		}
	}
	return days
}
