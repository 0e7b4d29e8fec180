BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE conversations (
	conversation VARCHAR(64) NOT NULL, 
	turns JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (conversation)
);
CREATE TABLE decisions (
	persona VARCHAR(64) NOT NULL, 
	"key" VARCHAR(64) NOT NULL, 
	original TEXT NOT NULL, 
	wording TEXT, 
	response TEXT, 
	PRIMARY KEY (persona, "key"), 
	FOREIGN KEY(persona) REFERENCES personas (name)
);
INSERT INTO "decisions" VALUES('shop','2d8bd7d9bb5f85ba643f0110d50cb506a1fe439e769a22503193ea6046bb87f7','Hello.','hey!','utter_greet');
INSERT INTO "decisions" VALUES('shop','c2ff8d00262567207605260eb5aefc1c7003e6698b17d0756b6fcc468194196b','Terms apply.',NULL,NULL);
CREATE TABLE history (
	id INTEGER NOT NULL, 
	persona VARCHAR(64) NOT NULL, 
	at DOUBLE NOT NULL, 
	author TEXT NOT NULL, 
	action VARCHAR(16) NOT NULL, 
	version INTEGER, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(persona) REFERENCES personas (name)
);
INSERT INTO "history" VALUES(1,'shop',1.79828182391436386107e+09,'editor','added',1,'2 example replies');
INSERT INTO "history" VALUES(2,'shop',1.7982818240074915886e+09,'editor','edited',2,'strength, protected_terms, banned_phrases, preferred_terms, excluded_responses, max_length, sms_safe, deadline, engines, pivot, habits, pairs');
INSERT INTO "history" VALUES(3,'shop',1.79828182401767301557e+09,'editor','published',2,'');
INSERT INTO "history" VALUES(4,'shop',1798281824.03203,'editor','approved',NULL,'Hello. → hey!');
INSERT INTO "history" VALUES(5,'shop',1.79828182403802895542e+09,'editor','rejected',NULL,'Terms apply.');
INSERT INTO "history" VALUES(6,'shop',1.79828182404216313367e+09,'editor','edited',3,'strength');
CREATE TABLE persona_versions (
	persona VARCHAR(64) NOT NULL, 
	version INTEGER NOT NULL, 
	content JSON NOT NULL, 
	PRIMARY KEY (persona, version), 
	FOREIGN KEY(persona) REFERENCES personas (name)
);
INSERT INTO "persona_versions" VALUES('shop',1,'{"examples": [{"turns": [{"speaker": "customer", "text": "Is it done?"}, {"speaker": "agent", "text": "hey, all sorted"}]}, {"turns": [{"speaker": "agent", "text": "ugh, caf\u00e9''s shut"}]}]}');
INSERT INTO "persona_versions" VALUES('shop',2,'{"strength": 0.6, "protected_terms": ["green card"], "banned_phrases": ["no worries"], "preferred_terms": {"customers": "members"}, "excluded_responses": ["utter_legal_*"], "max_length": 300, "sms_safe": true, "deadline": 2.0, "engines": ["pivot", "tinystyler"], "pivot": {"shots": 5}, "habits": {"sign_off": "^AB", "signs_off": true}, "examples": [{"turns": [{"speaker": "customer", "text": "Is it done?"}, {"speaker": "agent", "text": "hey, all sorted"}]}, {"turns": [{"speaker": "agent", "text": "ugh, caf\u00e9''s shut"}]}], "pairs": [{"plain": "It is done.", "styled": "hey, all sorted"}]}');
INSERT INTO "persona_versions" VALUES('shop',3,'{"strength": 0.3, "protected_terms": ["green card"], "banned_phrases": ["no worries"], "preferred_terms": {"customers": "members"}, "excluded_responses": ["utter_legal_*"], "max_length": 300, "sms_safe": true, "deadline": 2.0, "engines": ["pivot", "tinystyler"], "pivot": {"shots": 5}, "habits": {"sign_off": "^AB", "signs_off": true}, "examples": [{"turns": [{"speaker": "customer", "text": "Is it done?"}, {"speaker": "agent", "text": "hey, all sorted"}]}, {"turns": [{"speaker": "agent", "text": "ugh, caf\u00e9''s shut"}]}], "pairs": [{"plain": "It is done.", "styled": "hey, all sorted"}]}');
CREATE TABLE personas (
	name VARCHAR(64) NOT NULL, 
	live_version INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "personas" VALUES('shop',2);
CREATE TABLE review_queue (
	persona VARCHAR(64) NOT NULL, 
	"key" VARCHAR(64) NOT NULL, 
	text TEXT NOT NULL, 
	response TEXT, 
	conversation VARCHAR(64), 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (persona, "key")
);
CREATE TABLE rewrites (
	"key" VARCHAR(64) NOT NULL, 
	content JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE shadows (
	id INTEGER NOT NULL, 
	conversation VARCHAR(64), 
	content JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE traffic (
	id INTEGER NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	replies INTEGER NOT NULL, 
	total_ms DOUBLE NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX ix_history_persona ON history (persona);
CREATE INDEX ix_rewrites_at ON rewrites (at);
CREATE INDEX ix_conversations_at ON conversations (at);
CREATE INDEX ix_shadows_at ON shadows (at);
CREATE INDEX ix_shadows_conversation ON shadows (conversation);
CREATE INDEX ix_review_queue_conversation ON review_queue (conversation);
CREATE INDEX ix_review_queue_at ON review_queue (at);
CREATE INDEX ix_traffic_at ON traffic (at);
COMMIT;
