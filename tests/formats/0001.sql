-- Storage format 0001, with a row in every table. Never edit it: every release must open it whole.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE card_games (
	card_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	result VARCHAR(1) NOT NULL,
	favourite VARCHAR(1),
	was_locked BOOLEAN NOT NULL,
	entry_id INTEGER,
	CONSTRAINT pk_card_games PRIMARY KEY (card_id, number),
	CONSTRAINT fk_card_games_card_id FOREIGN KEY(card_id) REFERENCES cards (id) ON DELETE CASCADE,
	CONSTRAINT fk_card_games_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE SET NULL
);
INSERT INTO "card_games" VALUES(1,1,'W',NULL,0,5);
CREATE TABLE cards (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	host_id BIGINT NOT NULL,
	server_id BIGINT,
	channel_id BIGINT NOT NULL,
	hidden BOOLEAN NOT NULL,
	language TEXT NOT NULL,
	name TEXT,
	wins INTEGER NOT NULL,
	losses INTEGER NOT NULL,
	draws INTEGER NOT NULL,
	sequence TEXT NOT NULL,
	beta DOUBLE NOT NULL,
	prior_mean DOUBLE NOT NULL,
	first_to INTEGER,
	series_wins INTEGER NOT NULL,
	series_losses INTEGER NOT NULL,
	link TEXT NOT NULL,
	record_id INTEGER,
	last_entry_id INTEGER,
	version INTEGER NOT NULL,
	posting INTEGER NOT NULL,
	message_id BIGINT,
	locked BOOLEAN NOT NULL,
	ended BOOLEAN NOT NULL,
	touched_at BIGINT NOT NULL,
	CONSTRAINT fk_cards_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE SET NULL
);
INSERT INTO "cards" VALUES(1,1001,42,2001,0,'en','Final',0,0,0,'',2.0,0.5,4,0,0,'saves',2,4,1,1,1456074443980800050,0,0,1798234430);
CREATE TABLE carried_totals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	entry_id INTEGER NOT NULL,
	wins INTEGER NOT NULL,
	losses INTEGER NOT NULL,
	draws INTEGER NOT NULL,
	opponent TEXT,
	side TEXT,
	tag TEXT,
	CONSTRAINT fk_carried_totals_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE,
	CONSTRAINT fk_carried_totals_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE CASCADE
);
INSERT INTO "carried_totals" VALUES(1,1,1,199,99,3,NULL,NULL,'old');
CREATE TABLE cohosts (
	card_id INTEGER NOT NULL,
	user_id BIGINT NOT NULL,
	trusted BOOLEAN NOT NULL,
	CONSTRAINT pk_cohosts PRIMARY KEY (card_id, user_id),
	CONSTRAINT fk_cohosts_card_id FOREIGN KEY(card_id) REFERENCES cards (id) ON DELETE CASCADE
);
INSERT INTO "cohosts" VALUES(1,1003,1);
CREATE TABLE entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	added_at BIGINT NOT NULL,
	source TEXT,
	headers TEXT,
	CONSTRAINT fk_entries_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES(1,1,1798234428,NULL,NULL);
INSERT INTO "entries" VALUES(2,1,1798234429,'games.csv','["deck"]');
INSERT INTO "entries" VALUES(3,1,1798234429,NULL,NULL);
INSERT INTO "entries" VALUES(4,2,1798234429,'team.csv',NULL);
INSERT INTO "entries" VALUES(5,2,1798234430,NULL,NULL);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	entry_id INTEGER NOT NULL,
	played_at BIGINT NOT NULL,
	dated BOOLEAN NOT NULL,
	local_time TEXT,
	result VARCHAR(1) NOT NULL,
	opponent TEXT,
	side TEXT,
	tag TEXT,
	season TEXT,
	rating DOUBLE,
	opponent_rating DOUBLE,
	extras TEXT,
	fingerprint TEXT NOT NULL,
	CONSTRAINT ck_games_result CHECK (result IN ('W', 'L', 'D')),
	CONSTRAINT fk_games_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE,
	CONSTRAINT fk_games_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES(1,1,2,1740772800,1,'2025-03-01','W','Aki','first',NULL,NULL,NULL,NULL,'["red"]','g3e37e7368e7a6ffa');
INSERT INTO "games" VALUES(2,1,2,1740772800,1,'2025-03-01','W','Aki','first',NULL,NULL,NULL,NULL,'["red"]','g3e37e7368e7a6ffa');
INSERT INTO "games" VALUES(3,1,2,1740859200,1,'2025-03-02','L','Ben','second',NULL,NULL,NULL,NULL,'["blue"]','gbe9781bdefb7d730');
INSERT INTO "games" VALUES(4,1,2,1742414400,1,'2025-03-20','D','Cai','second',NULL,'spring',NULL,NULL,'["red"]','g27464a25ea83bdcb');
INSERT INTO "games" VALUES(5,1,2,1743537600,1,'2025-04-02','W','Ben','first',NULL,'spring',NULL,NULL,'["blue"]','g0bb5babb1e07fa1f');
INSERT INTO "games" VALUES(6,1,3,1743615000,1,'2025-04-03T02:30:00','L','藤井','後手','=1+1','spring',NULL,NULL,NULL,'g245e4c5b5490ea0f');
INSERT INTO "games" VALUES(7,2,4,1798234429,0,NULL,'W',NULL,NULL,NULL,NULL,1500.0,1520.5,NULL,'u6cfe79ac6d91fef3');
INSERT INTO "games" VALUES(8,2,4,1798234429,0,NULL,'L',NULL,NULL,NULL,NULL,1510.0,1490.0,NULL,'u933ad11a9b5007c1');
INSERT INTO "games" VALUES(9,2,5,1798234430,1,NULL,'W',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'g276dc48c8cc2019e');
CREATE TABLE guesses (
	card_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	user_id BIGINT NOT NULL,
	username TEXT NOT NULL,
	pick VARCHAR(1) NOT NULL,
	CONSTRAINT pk_guesses PRIMARY KEY (card_id, number, user_id),
	CONSTRAINT fk_guesses_card_id FOREIGN KEY(card_id) REFERENCES cards (id) ON DELETE CASCADE
);
INSERT INTO "guesses" VALUES(1,1,1002,'stranger','W');
INSERT INTO "guesses" VALUES(1,2,1002,'stranger','L');
CREATE TABLE previews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	user_id BIGINT NOT NULL,
	made_at BIGINT NOT NULL,
	record_id INTEGER,
	record_name TEXT NOT NULL,
	source TEXT NOT NULL,
	keep_repeats BOOLEAN NOT NULL,
	batch BLOB NOT NULL,
	CONSTRAINT fk_previews_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "previews" VALUES(3,1001,1798234429,NULL,'waiting','waiting.csv',0,X'1F8B08003DE12E6B04FF8D51C16E83300CBDEF2B2A9F5B2984D2B0DEBAEDB83B075A550E310895051682B4A9DABFCFA102A953857649ECE7F764FBF90A45DB0C1FB6877D0E868A0B9CD6D0D3E740B620D84396BDBF65B086B2B615B9CED5D63315AA9862452ADEA5A4705796B87A80687A5669A40D955A19158B5525D576B7459910A6B136855E5542EB44A3D611095562548EAD5CEFCF5D83DF64B8951432D988782322AEF9D66313663DFD3C5D61E2E4F7A43BC59C48964F891473B2DD0819766EBBAEB5647DF0E170A9B97E7B5FC872FC8A010971B0A7366C4DCE9EF0A00C4F7F4F456B0D037370ABB0C463C50A3B34CDFAC1335A8E7D6B97390E3D5F619933AD71FE0F99BEBCC3F1F2F9111C99239C78FA3FB16E065A2CF0297E0162E8666146020000');
CREATE TABLE receipts (
	request TEXT NOT NULL,
	made_at BIGINT NOT NULL,
	CONSTRAINT pk_receipts PRIMARY KEY (request)
);
INSERT INTO "receipts" VALUES('09ce55aea2baeb3dc44d13da1e1cb581',1798234429);
CREATE TABLE records (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	owner_kind TEXT NOT NULL,
	owner_id BIGINT NOT NULL,
	name TEXT NOT NULL,
	name_key TEXT NOT NULL,
	creator_id BIGINT,
	beta DOUBLE,
	draw_rule TEXT NOT NULL,
	wins INTEGER NOT NULL,
	losses INTEGER NOT NULL,
	draws INTEGER NOT NULL,
	CONSTRAINT uq_records_owner_kind_owner_id_name_key UNIQUE (owner_kind, owner_id, name_key)
);
INSERT INTO "records" VALUES(1,'user',1001,'将棋','将棋',NULL,10.0,'half',3,2,1);
INSERT INTO "records" VALUES(2,'server',42,'team','team',1001,NULL,'ignore',2,1,0);
CREATE TABLE seasons (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	name TEXT NOT NULL,
	started_at BIGINT NOT NULL,
	CONSTRAINT fk_seasons_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "seasons" VALUES(1,1,'spring',1741550400);
CREATE TABLE shares (
	record_id INTEGER NOT NULL,
	server_id BIGINT NOT NULL,
	username TEXT NOT NULL,
	CONSTRAINT pk_shares PRIMARY KEY (record_id, server_id),
	CONSTRAINT fk_shares_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "shares" VALUES(1,42,'player');
CREATE TABLE users (
	id BIGINT NOT NULL,
	default_record_id INTEGER,
	zone TEXT,
	day_starts INTEGER,
	CONSTRAINT pk_users PRIMARY KEY (id),
	CONSTRAINT fk_users_default_record_id FOREIGN KEY(default_record_id) REFERENCES records (id) ON DELETE SET NULL
);
INSERT INTO "users" VALUES(1001,1,'Asia/Tokyo',5);
CREATE INDEX ix_shares_server_id ON shares (server_id);
CREATE INDEX ix_users_default_record_id ON users (default_record_id);
CREATE INDEX ix_seasons_record_id ON seasons (record_id);
CREATE INDEX ix_entries_record_id ON entries (record_id);
CREATE INDEX ix_games_entry_id ON games (entry_id);
CREATE INDEX ix_games_record_id_played_at_id_result ON games (record_id, played_at, id, result);
CREATE INDEX ix_carried_totals_record_id ON carried_totals (record_id);
CREATE INDEX ix_carried_totals_entry_id ON carried_totals (entry_id);
CREATE INDEX ix_cards_channel_id ON cards (channel_id);
CREATE INDEX ix_cards_record_id ON cards (record_id);
CREATE INDEX ix_card_games_entry_id ON card_games (entry_id);
CREATE INDEX ix_guesses_user_id ON guesses (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('records',2);
INSERT INTO "sqlite_sequence" VALUES('entries',5);
INSERT INTO "sqlite_sequence" VALUES('carried_totals',1);
INSERT INTO "sqlite_sequence" VALUES('seasons',1);
INSERT INTO "sqlite_sequence" VALUES('previews',3);
INSERT INTO "sqlite_sequence" VALUES('games',9);
INSERT INTO "sqlite_sequence" VALUES('cards',1);
COMMIT;
