-- Games against newcomers all have a null rival, so by that column alone they were all read.
DROP INDEX rating_changes_rival;
CREATE INDEX rating_changes_rival ON rating_changes (rival, player, rated_ms);

-- For the sweeps, which hold up every other write while they look.
CREATE INDEX challenges_age ON challenges (made_ms);
CREATE INDEX pairings_expiry ON pairings (expires_ms);

CREATE INDEX tournaments_finished ON tournaments (created_ms) WHERE finished;
