package fork

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// fingerprint is the same for the repeats of one attempt, and "" for a request that names none.
// It covers the whole request, so that words changed after a lost reply are still sent.
func fingerprint(request api.ForkRequest) string {
	if request.Attempt == "" {
		return ""
	}
	// A cautious Retry that fails is sent again from the dialog without Cautious, and is still the same attempt.
	request.Cautious = false
	encoded, _ := json.Marshal(request) // strings and numbers cannot fail
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:16])
}

// earlierAttempt finds the fork that an earlier sending of the same request made.
func (f *Forker) earlierAttempt(
	ctx context.Context, family *lineage.Forks, fingerprint string,
) (record lineage.Record, found bool, err error) {
	if fingerprint == "" {
		return lineage.Record{}, false, nil
	}
	for _, r := range family.Records() {
		if r.Request != fingerprint {
			continue
		}
		succeeded, err := f.succeeded(ctx, family, r)
		if succeeded || err != nil {
			return r, succeeded, err
		}
	}
	return lineage.Record{}, false, nil
}

// succeeded reports whether a fork's child can still be opened, and has got its prompt.
func (f *Forker) succeeded(ctx context.Context, family *lineage.Forks, r lineage.Record) (bool, error) {
	exists, err := f.existing(ctx, family)
	if err != nil {
		return false, err
	}
	if exists != nil && !exists(r.Child) {
		return false, nil
	}
	if r.Prompt != "" {
		return true, nil
	}
	// DSH may have taken the prompt although its answer never reached us.
	received := false
	err = f.withLog(ctx, r.Child, func(log *Log) error {
		received = log.inbox.received(r.Offered)
		return nil
	})
	return received, err
}
