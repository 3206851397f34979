// Package dialect groups the packages that know how people write records. They
// are pure functions on text: none opens a file or knows the model in package records.
//
//	naming    ids, and the names of files and folders
//	lexicon   the words for statuses and fields
//	relation  "Superseded by ADR-9" and the like
//	date      the spellings of a date
//	page      a record's title, fields and sections
//	index     the rows of a table of contents
//	pattern   regular expressions whose groups are read by name
package dialect
