package cite

// This file holds every word that a sign looks for.

// A remark is something that a text may say of a record, just before its id or just after.
type remark struct {
	before, after phrases
	needsVerb     bool // "ADR-7 was deleted" is the remark, and "the page that ADR-7 deleted" is not
}

var (
	deleted = remark{
		before:    list("the deleted, we deleted, now deleted, since deleted, git rm, git mv, git show"),
		after:     list("deleted, removed, renamed, renumbered, no longer exists, does not exist, doesn't exist"),
		needsVerb: true,
	}
	unwritten = remark{
		before: list(`future, upcoming, forthcoming, planned, hypothetical, fictional, nonexistent, non-existent,
			there is no, will be recorded in, to be recorded in, to be documented in, will become`),
		after: list(`to be written, to be created, to come, not yet written, not written, never written, unwritten,
			never existed, forthcoming, upcoming, future, planned, reserved, skipped, unused, tbd, fictional`),
	}
	replaced = remark{
		before: list(`supersedes, superseding, superseded, replaces, replacing, formerly, former, previously, originally,
			old, legacy, historical, deprecated, retired, rejected, withdrawn, obsolete, pre, before, predates`),
		after: list(`superseded, superseded by, replaced, replaced by, deprecated, rejected, withdrawn, abandoned,
			retired, obsolete, archived, reverted, historical, no longer`),
	}
	proposed = remark{
		before: list(`draft, proposed, proposed in, proposed by, proposal, planned, planned in, pending, future,
			upcoming, deferred, deferred to, supersedes, accept, ratify`),
		after: list(`draft, proposed, proposal, planned, pending, deferred, on hold, in review,
			under review, not accepted, not implemented, not yet`),
	}

	// Unlike "old" or "before", these tell of the past wherever they stand in a paragraph.
	looksBack = list(`supersedes, superseding, superseded, replaces, replacing, replaced, formerly, former, previously,
		previous, originally, original, legacy, historical, historically, deprecated, no longer, used to`)

	toCreate  = list("create, creates, write, writes, add, new file") // before a path
	suggests  = list("proposes, would, suggests, explores")           // after an id
	undecided = list("under evaluation, under consideration, still proposed, once accepted, future work")

	// What may lead up to a record that is yet to come, or is someone else's.
	hedges = list("write, create, author, add, new, next, candidate, upstream, their, its, external, parent, sibling")
)

// What may stand between an id and a remark on it: "ADR-7. That record has since been superseded."
var (
	verbs   = list("is, are, was, were, remains, stays, has, have, been, status")
	fillers = list("a, an, the, still, now, since, later, only, currently, which, it, that record, that adr")

	prepositions = list("of, in, by, per, from, under, for, with")
)

var (
	exampleCues = list(`e.g., for example, for instance, such as, like, example, examples,
		z.B., wie, comme, como, например, など, 例, 如, 같은`)

	// These stand for any title, as in 0001-short-title.md.
	placeholderTitles = list(`title, slug, name, foo, bar, x, xxx, example,
		my-decision, short-title, title-with-dashes, your-title`)

	citingCues   = list("see, per, by, under")
	whereabouts  = list("in the, of the, from the")
	repositories = list("repo, repository, monorepo, project")
	ownNames     = list("this, our, same, current, main, whole")
	plainFolders = list("doc, docs, documentation, spec, specs, architecture, design, src, packages, services, apps")
)

// The headings, names and statuses that tell what a page or a section is.
var (
	recordFields = list("status, decision, context, rationale")
	readingLists = list("references, see also, related, further reading, links, resources, sources")

	reports       = list("audit, report, review, retro, retrospective, postmortem, handoff, findings, assessment")
	reportFolders = list(`audit, audits, reports, reviews, retros, incidents, sessions, journal, handoffs, meetings,
		research, spikes, investigations, plans, postmortems, retrospectives`)
	promptFolders = list("skills, agents, prompts, commands, workflows, templates")
	planNames     = list("roadmap, backlog, todo, plan, planning, proposal, ideas")
	planFolders   = list("roadmap, backlog, plans, planning, proposals, rfc, rfcs, drafts, ideas, research, spikes")

	pastStatuses = list("superseded, archived, deprecated, obsolete, historical, abandoned, rejected, withdrawn, stale")
	doneStatuses = list("done, shipped, implemented, complete, completed, accepted")
	planStatuses = list("draft, proposed, proposal, planned, planning")
)

// IsParked reports whether a status such as "Deferred" puts a proposal aside.
func IsParked(status string) bool { return fold(status).opensWith(parked) }

// IsUnderWay reports whether a status such as "Provisional" expects code to be written before it is settled.
func IsUnderWay(status string) bool { return fold(status).opensWith(underWay) }

var (
	parked   = list("deferred, postponed, on hold, parked, paused")
	underWay = list("provisional, experimental, trial, on trial, in progress")
)
