package api

// IdleDays is how long a session must have had no call before it is packed unasked.
const IdleDays = 7

// Packing is the reply of GET packing: whether idle sessions are packed, and what that would save now.
type Packing struct {
	Reply
	Enabled bool `json:"enabled"`
	// Blocked says that dsh-llm-dump is there, which cannot read packs. Nothing is packed meanwhile.
	Blocked bool `json:"blocked"`
	// The idle sessions that are not packed, their size, and about what they would take once packed.
	Idle      int   `json:"idle"`
	IdleBytes int64 `json:"idleBytes"`
	Estimate  int64 `json:"estimate"`
}

// PackRequest is the body of POST pack, which packs the idle sessions.
type PackRequest struct {
	// KeepPacking also switches packing on, unless the work is refused or cancelled.
	KeepPacking bool   `json:"keepPacking"`
	Job         string `json:"job"`
}

// Packed tells what packing or unpacking did.
type Packed struct {
	Reply
	Sessions []string `json:"sessions"`
	// The size of all dumps, before and after.
	Before int64     `json:"before"`
	After  int64     `json:"after"`
	Failed []Problem `json:"failed,omitempty"`
	// Damage names what the packs had lost of the sessions that were unpacked.
	Damage []Damage `json:"damage,omitempty"`
}
