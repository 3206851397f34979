// Package records finds a repository's decision logs, reads their records in
// whatever format they have, and links them into a graph.
//
// # Status, outcome and standing
//
// A record answers three questions, each with a [Status]:
//
//   - Record.Status: what does the record say about itself?
//   - [Record.Outcome]: how was it decided, whatever became of it later?
//   - [Record.Standing]: where does it stand today, given the rest of the log?
//
// [Record.InForce] reads the standing, to say whether code may rely on a record.
// Ask for the outcome to learn whether it ever took effect.
//
//	The record                               Status      Outcome   Standing
//	is accepted                              accepted    accepted  accepted
//	says that it is superseded               superseded  accepted  superseded
//	says accepted, but another replaces it   accepted    accepted  superseded
//	says accepted, in an archive folder      accepted    accepted  archived
//	has none, under missing_status           ""          accepted  accepted
//	is a spec that was deprecated under v0   accepted    accepted  deprecated
//	was rejected, and then archived          archived    rejected  archived
//
// # Typed and ordinary
//
// "Typed" means held to the adr/v1 contract, which takes two declarations. A log
// is typed ([Log.Typed]) when its adr.yaml declares the contract. A record is
// typed ([Record.Typed]) when its log is, and its own frontmatter declares it too.
// So a typed log may hold ordinary records, but an ordinary log holds no typed ones.
//
// The status and edges of a typed record come from its frontmatter alone. Those
// of an ordinary record are read from wherever people write them.
package records
