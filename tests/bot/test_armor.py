async def test_ablation_needs_no_set_up_and_outlives_a_restart(play):
    reply = await play("/ablate armor:vest wounded:2 blast", dice="3")
    assert reply.title == "Total 0: light damage"
    assert reply.text.splitlines()[2:5] == [
        "Ablation d6: 3",
        "2 wounding attacks: -2",
        "Blast or burst: -1",
    ]
    assert "Added vest" in reply
    await play.restart()
    assert "vest ▰▱ 1/2 · maintenance due" in await play("/armor list")


async def test_the_same_check_as_people_type_it(play):
    await play("/armor add name:Flak Vest value:9", "/maintain routine")
    for line in [
        "armor:armor:flak vest wounded:2 blast",
        "BURST, wounded=2 flak-vest",
        "armor:flak wounded: 2 blast:yes",
        "wounded 2 blast “Flak Vest” # after the ambush",
        "flak wounded -2",
        "flak wounded:1 low quality unmaintained",
        "flak worn blast wounded character:alice",
    ]:
        reply = await play(f"/ablate {line}", dice="6")
        assert (reply.title, "9/9" in reply) == ("Total 3: scuffed", True), line


async def test_words_for_one_check_are_stored_only_on_new_armor(play):
    await play("/ablate kevlar vest value:4 exceptional worn", dice="6")
    await play("/ablate plate", dice="6")
    await play("/ablate plate low worn", dice="6")
    kevlar, plate = (await play("/armor list")).text.splitlines()[1:]
    assert "kevlar vest ▰▰▰▰ 4/4" in kevlar
    assert "visibly worn" in kevlar and "exceptional quality" in kevlar
    assert "worn" not in plate and "low" not in plate


async def test_a_new_name_may_be_spelled_nearly_like_a_keyword(play):
    for name in ("gas mask", "beast hide", "“low boots”"):
        assert f"Added {name.strip('“”')}" in await play(f"/ablate {name} value:1", dice="6")


async def test_neglect_costs_1_until_maintenance(play):
    await play("/ablate chain", dice="5")
    for _ in range(2):
        assert "Improperly maintained: -1" in await play("/ablate chain", dice="5")
    assert (await play("/maintain chain")).title == "Maintained chain"
    assert (await play("/ablate chain", dice="5")).title == "Total 5: scuffed"
    assert "due" not in await play("/maintain routine", "/ablate chain", dice="5")
    assert "due" in await play("/maintain routine:off", "/ablate chain", dice="5")


async def test_bad_input_is_refused_with_its_cause(play):
    await play("/armor add name:vest value:2", "/armor add name:hide value:1 natural:true")
    for line, cause in {
        "/ablate duster": "value:2",
        "/ablate vets": "Did you mean vest?",
        "/ablate vest blsat": "Did you mean “blast”?",
        "/ablate plate blsat value:2": "Did you mean “blast”?",
        "/ablate old blast coat value:2": "“old”",
        "/ablate vest wounded:1 unpenetrated": "contradict",
        "/ablate vest low exceptional": "contradict",
        "/ablate vest wounded:51": "0 to 50",
        "/ablate vest wounded:two": "“two”",
        "/ablate vest value:3": "has value 2",
        "/ablate coat value:51": "1 to 50",
        "/ablate vest private": "announced",
        "/ablate hide": "natural",
        "/ablate blast": "Which armor?",
        "/armor add name:VEST value:1": "already",
        "/armor add name:coat value:0": "1 to 50",
        "/armor add name:coat value:1 covers:tail": "“tail”",
        "/armor add name:coat value:1 price:-5": "price",
        f"/armor add name:{'x' * 51} value:1": "50",
        "/armor edit name:vest current:3": "0 to 2",
        "/armor edit name:vest": "what to change",
        "/armor edit name:vest rename:hide": "already",
        "/armor remove name:cape": "“cape”",
    }.items():
        assert cause in await play.refused(line), line


async def test_editing_and_removing(play):
    await play(
        "/armor add name:coat value:4 covers:arms and Torso", "/armor edit name:coat current:3"
    )
    reply = await play("/armor edit name:coat value:6 rename:long coat equipped:false")
    assert "long coat ▰▰▰▰▰▱ 5/6 · torso, arms · not equipped" in reply
    assert "None yet" in await play("/armor remove name:long", "/armor list")


async def test_a_name_is_shown_as_typed(play):
    name = "@everyone **x** [a](b) <@1> ~~y~~"
    await play(f"/armor add name:{name} value:2")
    for reply in (await play(f"/ablate {name}", dice="5"), await play("/armor list")):
        assert name in reply
        assert r"\@everyone \*\*x\*\* \[a\](b) \<\@1\> \~\~y\~\~" in reply.markdown
    assert "“**y** @here”" in await play.refused("/ablate **y** @here")
    assert not any(message.mention_everyone for message in play.game.visible_messages())


async def test_a_first_character_is_numbered_if_its_name_is_taken(play):
    await play("as bob", "/character create name:Alice", "as alice")
    assert (await play("/ablate vest", dice="6")).author == "alice 2 · vest"


async def test_repair_shows_its_modifier_time_and_materials(play):
    await play("/armor add name:plate value:8", "/armor edit name:plate current:4")
    reply = await play("/repair plate d8 points:3", dice="7 1")
    assert reply.title == "Total 5: repaired"
    for phrase in ("Half or more lost: -2", "7/8", "1 hour 30 minutes", "materials"):
        assert phrase in reply


async def test_anyone_repairs_a_friends_armor_but_only_its_owner_restores_it(play):
    await play("/ablate vest wounded:1", dice="1")
    await play("as bob", "/character create name:Tam traits:Repair d10")
    assert "2/2" in await play("/repair vest for:alice", dice="9 1")
    await play("as alice", "/armor edit name:vest current:0", "as bob")
    assert "owner or a GM" in await play.refused("/restore vest for:alice")


async def test_a_benny_settles_the_armor_again(play):
    await play("/character create name:Orla traits:Repair d8, Vigor d6")
    await play("/armor add name:vest value:2", "/armor edit name:vest current:0")
    assert "Toughness 5\n" in await play("/character show")
    assert (await play("/restore vest", dice="5 2")).title == "Total 2: scrap"
    assert "scrap" in await play.refused("/armor edit name:vest current:2")
    assert (await play("click Benny", dice="7 2")).title == "Total 4: restored"
    sheet = await play("/character show")
    assert all(it in sheet for it in ("Toughness 7(2)", "Bennies 2", "visibly worn"))
    await play("/armor edit name:vest current:1")
    assert "changed since" in await play.refused("click Benny")
