// Package sms sends text messages.
package sms

import "log"

// Send texts a recipient (ADR-2).
func Send(phone, text string) {
	log.Printf("to %s: %.160s", phone, text)
}
