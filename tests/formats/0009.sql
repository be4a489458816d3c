-- Storage format 0009, with a row in every table. Never edit it: every release must open it whole.
BEGIN TRANSACTION;
CREATE TABLE accounts (
	record_id INTEGER NOT NULL,
	site TEXT NOT NULL,
	username TEXT NOT NULL,
	cursor JSON NOT NULL,
	syncing BOOLEAN DEFAULT 0 NOT NULL,
	wanted BIGINT DEFAULT '0' NOT NULL,
	added BIGINT DEFAULT '0' NOT NULL,
	failures BIGINT DEFAULT '0' NOT NULL,
	asked_at BIGINT DEFAULT '0' NOT NULL,
	retry_at BIGINT DEFAULT '0' NOT NULL,
	progress DOUBLE,
	awaited BOOLEAN DEFAULT 0 NOT NULL,
	fault TEXT,
	watcher_id BIGINT,
	watcher JSON,
	CONSTRAINT pk_accounts PRIMARY KEY (record_id),
	CONSTRAINT fk_accounts_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "accounts" VALUES(1,'lishogi','Aki','{"unread": [], "unfinished": [[1699999999999, 1700000000001]], "newest": 1700000600000, "expected": 0, "seen": 0}',0,0,0,0,1700001000,0,NULL,0,NULL,NULL,NULL);
CREATE TABLE act_steps (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	act_id INTEGER NOT NULL, 
	packed BLOB NOT NULL, 
	FOREIGN KEY(act_id) REFERENCES acts (id) ON DELETE CASCADE
);
INSERT INTO "act_steps" VALUES(1,1,X'78018B562A2D48492C4955D2514A4FCC4D2D56D2A956CA4C51B28A368CD5512A4A2D2ECD290172947C94626B75AA412816009701102E');
CREATE TABLE acts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	record_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	games INTEGER NOT NULL, 
	about TEXT NOT NULL, 
	entry_id BIGINT, 
	cards JSON, 
	undone BOOLEAN NOT NULL, 
	turn BIGINT NOT NULL, 
	made_at BIGINT NOT NULL, 
	size BIGINT NOT NULL, 
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "acts" VALUES(1,1,'edit',1,'',NULL,'[]',1,1,1767225600,150);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE bulletins (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	record_id INTEGER NOT NULL, 
	user_id BIGINT, 
	made_at BIGINT NOT NULL, 
	about TEXT NOT NULL, 
	members TEXT NOT NULL, 
	disputers TEXT NOT NULL, 
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "bulletins" VALUES(1,3,2,1767225600,'Aki is now <@1>','<@1>','<@1>');
CREATE TABLE button_sources (
	digest TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	record_id INTEGER, 
	server_id BIGINT, 
	PRIMARY KEY (digest, number), 
	FOREIGN KEY(digest) REFERENCES button_states (digest) ON DELETE CASCADE, 
	FOREIGN KEY(server_id, record_id) REFERENCES shares (server_id, record_id) ON DELETE SET NULL, 
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE SET NULL
);
INSERT INTO "button_sources" VALUES('878f226092cc504970e7',0,1,NULL);
CREATE TABLE button_states (
	digest TEXT NOT NULL,
	user_id BIGINT NOT NULL,
	record_id INTEGER,
	made_at BIGINT NOT NULL,
	state TEXT NOT NULL,
	CONSTRAINT pk_button_states PRIMARY KEY (digest),
	CONSTRAINT fk_button_states_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "button_states" VALUES('878f226092cc504970e7',1001,1,1798285462,'["deck=red"]');
CREATE TABLE card_games (
	card_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	result VARCHAR(1) NOT NULL,
	favourite VARCHAR(1),
	was_locked BOOLEAN NOT NULL,
	entry_id INTEGER, pressed_at BIGINT, chance DOUBLE,
	CONSTRAINT pk_card_games PRIMARY KEY (card_id, number),
	CONSTRAINT fk_card_games_card_id FOREIGN KEY(card_id) REFERENCES cards (id) ON DELETE CASCADE,
	CONSTRAINT fk_card_games_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE SET NULL
);
INSERT INTO "card_games" VALUES(1,1,'W',NULL,0,5,NULL,NULL);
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
	touched_at BIGINT NOT NULL, filter TEXT, opponent JSON, started_at BIGINT DEFAULT '0' NOT NULL, unsaved JSON,
	CONSTRAINT fk_cards_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE SET NULL
);
INSERT INTO "cards" VALUES(1,1001,42,2001,0,'en','Final',0,0,0,'',2.0,0.5,4,0,0,'saves',2,4,1,1,1456074443980800050,0,0,1798234430,NULL,'{"name": "Bo", "person": true, "side": null, "gaps": [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], "side_worth": [0.0, 0.0], "drawishness": 0}',1798234430,NULL);
CREATE TABLE carried_totals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	entry_id INTEGER NOT NULL,
	wins INTEGER NOT NULL,
	losses INTEGER NOT NULL,
	draws INTEGER NOT NULL,
	details JSON,
	CONSTRAINT fk_carried_totals_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE,
	CONSTRAINT fk_carried_totals_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE CASCADE
);
INSERT INTO "carried_totals" VALUES(1,1,1,199,99,3,'{"5": 2}');
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	origin BIGINT NOT NULL,
	kind TEXT NOT NULL,
	subject_id BIGINT NOT NULL
);
INSERT INTO "changes" VALUES(1,7,'card',1);
CREATE TABLE cohosts (
	card_id INTEGER NOT NULL,
	user_id BIGINT NOT NULL,
	trusted BOOLEAN NOT NULL,
	CONSTRAINT pk_cohosts PRIMARY KEY (card_id, user_id),
	CONSTRAINT fk_cohosts_card_id FOREIGN KEY(card_id) REFERENCES cards (id) ON DELETE CASCADE
);
INSERT INTO "cohosts" VALUES(1,1003,1);
CREATE TABLE cups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	record_id INTEGER NOT NULL, 
	rules JSON NOT NULL, 
	rulings JSON NOT NULL, 
	history JSON, 
	since BIGINT, 
	channel_id BIGINT, 
	message_id BIGINT, 
	language TEXT, 
	CONSTRAINT uq_cups_record_id UNIQUE (record_id), 
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "cups" VALUES(1,3,'["knockout",[1,0.5,0],null,[]]','[["forfeit",1,0,0,0]]',NULL,0,7,8,'en');
CREATE TABLE detail_names (
	record_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	name TEXT NOT NULL,
	CONSTRAINT pk_detail_names PRIMARY KEY (record_id, number),
	CONSTRAINT fk_detail_names_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "detail_names" VALUES(2,1,'rating');
INSERT INTO "detail_names" VALUES(2,2,'opponent_rating');
INSERT INTO "detail_names" VALUES(1,2,'opponent');
INSERT INTO "detail_names" VALUES(1,3,'side');
INSERT INTO "detail_names" VALUES(1,1,'deck');
INSERT INTO "detail_names" VALUES(1,4,'season');
INSERT INTO "detail_names" VALUES(1,5,'tag');
CREATE TABLE detail_values (
	record_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	code INTEGER NOT NULL,
	text TEXT NOT NULL,
	"key" BIGINT NOT NULL,
	uses INTEGER NOT NULL,
	CONSTRAINT pk_detail_values PRIMARY KEY (record_id, number, code),
	CONSTRAINT fk_detail_values_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "detail_values" VALUES(1,1,1,'red',4200685455,3);
INSERT INTO "detail_values" VALUES(1,1,2,'blue',2654390964,2);
INSERT INTO "detail_values" VALUES(1,2,1,'Aki',70456213,2);
INSERT INTO "detail_values" VALUES(1,2,2,'Ben',110237153,2);
INSERT INTO "detail_values" VALUES(1,2,3,'Cai',4250414961,1);
INSERT INTO "detail_values" VALUES(1,2,4,'藤井',3663598747,1);
INSERT INTO "detail_values" VALUES(1,3,1,'first',2456940119,3);
INSERT INTO "detail_values" VALUES(1,3,2,'second',3055489385,2);
INSERT INTO "detail_values" VALUES(1,3,3,'後手',3055489385,1);
INSERT INTO "detail_values" VALUES(1,4,1,'spring',1799230569,3);
INSERT INTO "detail_values" VALUES(1,5,1,'=1+1',553815444,1);
INSERT INTO "detail_values" VALUES(1,5,2,'old',1063113957,1);
INSERT INTO "detail_values" VALUES(2,1,1,'1500',3001836028,1);
INSERT INTO "detail_values" VALUES(2,1,2,'1510',2885111997,1);
INSERT INTO "detail_values" VALUES(2,2,1,'1520.5',886594280,1);
INSERT INTO "detail_values" VALUES(2,2,2,'1490',1659678850,1);
CREATE TABLE entrants (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	cup_id INTEGER NOT NULL, 
	record_id INTEGER NOT NULL, 
	player TEXT NOT NULL, 
	partner TEXT NOT NULL, 
	rating DOUBLE, tally JSON, 
	FOREIGN KEY(cup_id) REFERENCES cups (id) ON DELETE CASCADE, 
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "entrants" VALUES(1,1,3,'<@1>','',NULL,NULL);
INSERT INTO "entrants" VALUES(2,1,3,'Ben','',1650.0,NULL);
CREATE TABLE entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	added_at BIGINT NOT NULL,
	source TEXT,
	kind TEXT DEFAULT 'typed' NOT NULL,
	CONSTRAINT fk_entries_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES(1,1,1798234428,NULL,'typed');
INSERT INTO "entries" VALUES(2,1,1798234429,'games.csv','imported');
INSERT INTO "entries" VALUES(3,1,1798234429,NULL,'typed');
INSERT INTO "entries" VALUES(4,2,1798234429,'team.csv','imported');
INSERT INTO "entries" VALUES(5,2,1798234430,NULL,'typed');
CREATE TABLE fits (
	record_id INTEGER NOT NULL,
	edition INTEGER NOT NULL,
	packed BLOB NOT NULL,
	CONSTRAINT pk_fits PRIMARY KEY (record_id),
	CONSTRAINT fk_fits_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "fits" VALUES(1,0,X'726174696E6773');
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	entry_id INTEGER NOT NULL,
	played_at BIGINT NOT NULL,
	dated BOOLEAN NOT NULL,
	local_time TEXT,
	result VARCHAR(1) NOT NULL,
	fingerprint TEXT NOT NULL, details JSON, row_mark BIGINT, facts BLOB DEFAULT '' NOT NULL,
	CONSTRAINT ck_games_result CHECK (result IN ('W', 'L', 'D')),
	CONSTRAINT fk_games_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE,
	CONSTRAINT fk_games_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES(1,1,2,1740772800,1,'2025-03-01','W','g3e37e7368e7a6ffa','{"2": 1, "3": 1, "1": 1}',NULL,X'136AC1131C630B1223811BB59271EE574FAC3637FA615F8FA9322AFF04331395AA9E377ADA8E3E0F');
INSERT INTO "games" VALUES(2,1,2,1740772800,1,'2025-03-01','W','g3e37e7368e7a6ffa','{"2": 1, "3": 1, "1": 1}',NULL,X'136AC1131C630B1223811BB59271EE574FAC3637FA615F8FA9322AFF04331395AA9E377ADA8E3E0F');
INSERT INTO "games" VALUES(3,1,2,1740859200,1,'2025-03-02','L','gbe9781bdefb7d730','{"2": 2, "3": 2, "1": 2}',NULL,X'136AC1139606C2FE23811BB5B61F11694FAC36379E36CAB4A9322AFF069215E1AA9E377A43876FB5');
INSERT INTO "games" VALUES(4,1,2,1742414400,1,'2025-03-20','D','g27464a25ea83bdcb','{"2": 3, "3": 2, "4": 1, "1": 1}',NULL,X'136AC11398DD4ACC23811BB5B61F11694FAC3637FA615F8FA9322AFFFD582F71AA9E377A9FBF6C1B');
INSERT INTO "games" VALUES(5,1,2,1743537600,1,'2025-04-02','W','g0bb5babb1e07fa1f','{"2": 2, "3": 1, "4": 1, "1": 2}',NULL,X'136AC1131C630B1223811BB59271EE574FAC36379E36CAB4A9322AFF069215E1AA9E377ADE50570C');
INSERT INTO "games" VALUES(6,1,3,1743615000,1,'2025-04-03T02:30:00','L','g245e4c5b5490ea0f','{"2": 4, "3": 3, "5": 1, "4": 1}',NULL,X'0389B78321028D94136AC1139606C2FE23811BB5B61F1169A9322AFFDA5E149BAA9E377A310C99B8');
INSERT INTO "games" VALUES(7,2,4,1798234429,0,NULL,'W','u6cfe79ac6d91fef3','{"1": 1, "2": 1}',NULL,X'136AC1131C630B12D8892622B2EC61FCFE3910A834D85AE8');
INSERT INTO "games" VALUES(8,2,4,1798234429,0,NULL,'L','u933ad11a9b5007c1','{"1": 2, "2": 2}',NULL,X'136AC1139606C2FED8892622ABF750BDFE3910A862ECB082');
INSERT INTO "games" VALUES(9,2,5,1798234430,1,NULL,'W','g276dc48c8cc2019e','{}',NULL,X'136AC1131C630B12AA9E377AAC69B12F');
CREATE TABLE guesses (
	card_id INTEGER, 
	number INTEGER, 
	poll_id INTEGER, 
	user_id BIGINT NOT NULL, 
	username TEXT NOT NULL, 
	pick VARCHAR(1), 
	chance DOUBLE, 
	beta DOUBLE, 
	CONSTRAINT uq_guesses_card_id_number_user_id UNIQUE (card_id, number, user_id), 
	CONSTRAINT uq_guesses_poll_id_user_id UNIQUE (poll_id, user_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id) ON DELETE CASCADE, 
	FOREIGN KEY(poll_id) REFERENCES polls (id) ON DELETE CASCADE
);
INSERT INTO "guesses" VALUES(1,1,NULL,1002,'stranger','W',NULL,NULL);
INSERT INTO "guesses" VALUES(1,2,NULL,1002,'stranger','L',NULL,NULL);
INSERT INTO "guesses" VALUES(NULL,NULL,1,1002,'stranger',NULL,0.7,NULL);
CREATE TABLE import_answers (
	record_id INTEGER NOT NULL,
	answers JSON NOT NULL,
	PRIMARY KEY (record_id),
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "import_answers" VALUES(1,'["draw=N","",["Result"]]');
CREATE TABLE linked_names (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	record_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	member TEXT NOT NULL, 
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "linked_names" VALUES(1,3,'Aki','<@1>');
CREATE TABLE match_events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	match_id INTEGER NOT NULL,
	step TEXT NOT NULL,
	user_id BIGINT,
	at BIGINT NOT NULL,
	was JSON NOT NULL,
	CONSTRAINT fk_match_events_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "match_events" VALUES(1,1,'report',1001,1798234430,'{}');
INSERT INTO "match_events" VALUES(2,1,'dispute',1002,1798234431,'{}');
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	server_id BIGINT NOT NULL,
	number INTEGER NOT NULL,
	state TEXT NOT NULL,
	player TEXT NOT NULL,
	partner TEXT NOT NULL,
	opponent TEXT NOT NULL,
	opponent_partner TEXT NOT NULL,
	result TEXT NOT NULL,
	score TEXT NOT NULL,
	played TEXT NOT NULL,
	reporter_id BIGINT,
	reported_at BIGINT NOT NULL,
	twin_id BIGINT,
	entry_id INTEGER,
	swing JSON,
	channel_id BIGINT NOT NULL,
	message_id BIGINT,
	language TEXT NOT NULL, contested BOOLEAN DEFAULT 0 NOT NULL,
	CONSTRAINT fk_matches_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE,
	CONSTRAINT fk_matches_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE SET NULL,
	CONSTRAINT uq_matches_server_id_number UNIQUE (server_id, number)
);
INSERT INTO "matches" VALUES(1,3,43,1,'disputed','<@1001>','','<@1002>','','W','3–1','2025-03-04T21:30:00+09:00',1001,1798234430,NULL,NULL,NULL,2002,3002,'ja',0);
CREATE TABLE member_names (
	server_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (server_id, user_id)
);
INSERT INTO "member_names" VALUES(42,1001,'Aki');
CREATE TABLE overlays (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	host_id BIGINT NOT NULL,
	seed TEXT NOT NULL,
	view_digest TEXT NOT NULL,
	hotkeys_digest TEXT NOT NULL,
	panel_digest TEXT NOT NULL,
	look JSON NOT NULL,
	pressed JSON NOT NULL, server_id BIGINT, asked_at BIGINT,
	CONSTRAINT uq_overlays_host_id UNIQUE (host_id),
	CONSTRAINT uq_overlays_view_digest UNIQUE (view_digest),
	CONSTRAINT uq_overlays_hotkeys_digest UNIQUE (hotkeys_digest),
	CONSTRAINT uq_overlays_panel_digest UNIQUE (panel_digest)
);
INSERT INTO "overlays" VALUES(1,1001,'seed','view','hotkeys','panel','{"layout": "bar"}','{"win": 1750000000.5}',NULL,NULL);
CREATE TABLE pins (
	record_id INTEGER NOT NULL,
	user_id BIGINT,
	channel_id BIGINT NOT NULL,
	message_id BIGINT NOT NULL,
	language TEXT NOT NULL,
	CONSTRAINT pk_pins PRIMARY KEY (record_id),
	CONSTRAINT fk_pins_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "pins" VALUES(3,1001,2002,3003,'ja');
CREATE TABLE polls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	language TEXT NOT NULL, 
	text TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	asker_id BIGINT, 
	server_id BIGINT, 
	message_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	details JSON NOT NULL, 
	rival DOUBLE, 
	outcome DOUBLE, 
	closes_at BIGINT, 
	settled_at BIGINT, 
	asked_at BIGINT NOT NULL, 
	touched_at BIGINT NOT NULL
);
INSERT INTO "polls" VALUES(1,'forecast','en','Will Fujii win game 4?','settled',1,1001,42,3002,2001,'{}',0.69,1.0,NULL,1767225600,1767222000,1767225600);
CREATE TABLE previews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	user_id BIGINT NOT NULL,
	made_at BIGINT NOT NULL,
	record_id INTEGER,
	record_name TEXT NOT NULL,
	source TEXT NOT NULL,
	keep_repeats BOOLEAN NOT NULL,
	batch BLOB NOT NULL, league BOOLEAN DEFAULT 0 NOT NULL, answers JSON,
	CONSTRAINT fk_previews_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "previews" VALUES(3,1001,1798234429,NULL,'waiting','waiting.csv',0,X'1F8B080096A82F6B04FFBD923D6FDB301086F7FE0CCE34C0E3895FDE9276CCEE41D07024EF0A21826C58F21004F9EFA112D869D316D9BA1024EFC1BD78787C56675E2ED3BAA8BD3A1C1E7E1C945695571AA776F3AC8EA7D371E67955FBBE57778F63ABDEF3DCD6EF34AA41F7461B0DDA6A1806AD96B1F21B28E379591BB47039CEF583036D36AE72797CE3CE5C1B95A70B7F30ADDF30BC68759AE8A995F7BDB2C6BA9DC19D8106FFFD607FA958733B743B635B67B51E57DA7CFA6D7FA6C2DBBE573F913170401F39901721A5E7CB346905E8A90020148F2683B518017276C9066076A1132AE8310879701285125A4B22A643044C8E28B5CE812A454636B2D9FDEFB4CC2944C89525871AB03DCAEF6EC91B5FACF0D52D7B10009FAE6ECDC017CADDCDCD270B8EE1EAD6610C5EB27B77B3A1F31D59C71431D792FF488BB57654CABFD23EBFA45417AD845B5A922CBE407E4F336D16997206366D06209FD3BE9ADB576E959D71C114D57EE2B757EE7CEBA722030000',0,NULL);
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
	draws INTEGER NOT NULL, revision BIGINT DEFAULT '0' NOT NULL, league BOOLEAN DEFAULT 0 NOT NULL, size BIGINT DEFAULT '0' NOT NULL, precedence INTEGER,
	CONSTRAINT uq_records_owner_kind_owner_id_name_key UNIQUE (owner_kind, owner_id, name_key)
);
INSERT INTO "records" VALUES(1,'user',1001,'将棋','将棋',NULL,10.0,'half',3,2,1,2,0,2311,NULL);
INSERT INTO "records" VALUES(2,'server',42,'team','team',1001,NULL,'ignore',2,1,0,0,0,863,NULL);
INSERT INTO "records" VALUES(3,'server',43,'club','club',NULL,NULL,'ignore',0,0,0,0,1,0,0);
CREATE TABLE removed_games (
	id BIGINT NOT NULL,
	record_id INTEGER NOT NULL,
	entry_id BIGINT NOT NULL,
	fingerprint TEXT NOT NULL,
	row_mark BIGINT,
	facts BLOB DEFAULT '' NOT NULL,
	CONSTRAINT pk_removed_games PRIMARY KEY (id),
	CONSTRAINT fk_removed_games_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "removed_games" VALUES(10,1,6,'g4d2fe07de8240d97',7,X'136AC1131C630B124FAC3637D09AEE21AA9E377AFFE561D3');
CREATE TABLE seasons (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	record_id INTEGER NOT NULL,
	name TEXT NOT NULL,
	started_at BIGINT NOT NULL,
	CONSTRAINT fk_seasons_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "seasons" VALUES(1,1,'spring',1741550400);
CREATE TABLE servers (
	id BIGINT NOT NULL,
	left_at BIGINT,
	CONSTRAINT pk_servers PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(42,NULL);
CREATE TABLE shares (
	record_id INTEGER NOT NULL,
	server_id BIGINT NOT NULL,
	username TEXT NOT NULL, used_at BIGINT DEFAULT '0' NOT NULL,
	CONSTRAINT pk_shares PRIMARY KEY (record_id, server_id),
	CONSTRAINT fk_shares_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "shares" VALUES(1,42,'player',1798285462);
CREATE TABLE sheets (
	record_id INTEGER NOT NULL,
	user_id BIGINT NOT NULL,
	sheet JSON NOT NULL,
	CONSTRAINT pk_sheets PRIMARY KEY (record_id, user_id),
	CONSTRAINT fk_sheets_record_id FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "sheets" VALUES(1,1001,'{"standing": ["deck"], "each_game": ["opponent"], "sides": ["first", "second"], "values": {"deck": "red"}}');
CREATE TABLE site_turns (
	site TEXT NOT NULL,
	holder BIGINT DEFAULT '0' NOT NULL,
	held_until BIGINT DEFAULT '0' NOT NULL,
	claimant BIGINT DEFAULT '0' NOT NULL,
	claimed_until BIGINT DEFAULT '0' NOT NULL,
	quiet_until BIGINT DEFAULT '0' NOT NULL,
	CONSTRAINT pk_site_turns PRIMARY KEY (site)
);
INSERT INTO "site_turns" VALUES('lishogi',0,0,0,0,0);
CREATE TABLE unranked (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	record_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	FOREIGN KEY(record_id) REFERENCES records (id) ON DELETE CASCADE
);
INSERT INTO "unranked" VALUES(1,3,'Aki');
CREATE TABLE uploads (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	user_id BIGINT NOT NULL,
	made_at BIGINT NOT NULL,
	preview_id INTEGER,
	state TEXT NOT NULL,
	content BLOB NOT NULL,
	FOREIGN KEY(preview_id) REFERENCES previews (id) ON DELETE CASCADE
);
INSERT INTO "uploads" VALUES(1,1001,1798234429,3,'{}',X'726573756C740A570A');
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
CREATE INDEX ix_detail_values_record_id_key ON detail_values (record_id, "key");
CREATE INDEX ix_removed_games_record_id ON removed_games (record_id);
CREATE INDEX ix_button_states_record_id ON button_states (record_id);
CREATE INDEX ix_button_states_user_id ON button_states (user_id);
CREATE INDEX ix_games_record_id_fingerprint ON games (record_id, fingerprint);
CREATE INDEX ix_games_record_id_row_mark ON games (record_id, row_mark);
CREATE INDEX ix_cards_host_id ON cards (host_id);
CREATE INDEX ix_sheets_user_id ON sheets (user_id);
CREATE INDEX ix_matches_record_id_reported_at ON matches (record_id, reported_at);
CREATE INDEX ix_matches_reporter_id_reported_at ON matches (reporter_id, reported_at);
CREATE INDEX ix_matches_state_reported_at ON matches (state, reported_at);
CREATE INDEX ix_matches_entry_id ON matches (entry_id);
CREATE INDEX ix_match_events_match_id ON match_events (match_id);
CREATE INDEX ix_match_events_user_id ON match_events (user_id);
CREATE INDEX ix_pins_channel_id ON pins (channel_id);
CREATE INDEX ix_accounts_syncing ON accounts (syncing);
CREATE INDEX ix_cards_touched_at ON cards (touched_at);
CREATE INDEX ix_acts_record_id ON acts (record_id);
CREATE INDEX ix_act_steps_act_id ON act_steps (act_id);
CREATE INDEX ix_member_names_user_id ON member_names (user_id);
CREATE INDEX ix_polls_server_id_channel_id ON polls (server_id, channel_id);
CREATE INDEX ix_polls_stage_closes_at ON polls (stage, closes_at);
CREATE INDEX ix_polls_asker_id ON polls (asker_id);
CREATE INDEX ix_guesses_user_id ON guesses (user_id);
CREATE INDEX ix_linked_names_record_id ON linked_names (record_id);
CREATE INDEX ix_bulletins_record_id ON bulletins (record_id);
CREATE INDEX ix_entrants_record_id ON entrants (record_id);
CREATE INDEX ix_entrants_cup_id ON entrants (cup_id);
CREATE INDEX ix_button_sources_record_id ON button_sources (record_id);
CREATE INDEX ix_unranked_record_id ON unranked (record_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('records',3);
INSERT INTO "sqlite_sequence" VALUES('entries',6);
INSERT INTO "sqlite_sequence" VALUES('carried_totals',1);
INSERT INTO "sqlite_sequence" VALUES('seasons',1);
INSERT INTO "sqlite_sequence" VALUES('previews',3);
INSERT INTO "sqlite_sequence" VALUES('games',10);
INSERT INTO "sqlite_sequence" VALUES('cards',1);
INSERT INTO "sqlite_sequence" VALUES('changes',1);
INSERT INTO "sqlite_sequence" VALUES('overlays',1);
INSERT INTO "sqlite_sequence" VALUES('matches',1);
INSERT INTO "sqlite_sequence" VALUES('match_events',2);
INSERT INTO "sqlite_sequence" VALUES('uploads',1);
INSERT INTO "sqlite_sequence" VALUES('linked_names',1);
INSERT INTO "sqlite_sequence" VALUES('bulletins',1);
INSERT INTO "sqlite_sequence" VALUES('cups',1);
INSERT INTO "sqlite_sequence" VALUES('entrants',2);
INSERT INTO "sqlite_sequence" VALUES('acts',1);
INSERT INTO "sqlite_sequence" VALUES('act_steps',1);
INSERT INTO "sqlite_sequence" VALUES('unranked',1);
INSERT INTO "sqlite_sequence" VALUES('polls',1);
COMMIT;
