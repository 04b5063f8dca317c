---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4N2EzT2pTTEwyWCtGbE4ySSt2TElia0dWYjJwZ1BBbHNJdFN5M2tNeHRQREZSVkpVQXE3Z01vQXZxOFg4L1VRV1MwTTNkTTJkN0lqYjJkSVRkQnFvcXN6S3pubnd5aGI3eUVRZ3gzK0ZYMk9VYmZCRE5Zcjd6bFo4RmFaYi9obkJDNGdJanZzTkxnblI3SlVwWDB0MVV1TzIwYmp0UysxcHNpZmUzUXJzbE9YeURKK0JQVGtDWTRKd05aUmNaVElNa0QrS0k3L0JaRHVBOHkwR1lkTGdVUndpblhPNWpEdm9nemZrR2Zad3ZNanB1a2VBMHd3Z2p2c0ZIY1k2emNpT2N5R1dneURnZkV4SmZ2MGI4ZTRNdkozZSs4aUhPQVFJNW9IOGY3SDJKMDZ5VUwxeUwxOEtKVmwwdUN3RWhIRWdTYmhhbjNGN0xuekl1eDFtZWNTQkMzQXFRK1ZYdXAvSEM4L2tHRDVMQTJDMjhsS2dxSklaenZoTXRDR253T1E0VEFwam12K3owMmQzOE5IcWVQazZ1OHpYZGRxazBqeVFqMFByNW5hYTBUTnRjaTQ3MXRFQnFMOUw2WWx2cmozeHNQWG00bVhsRDR2aHUzeUN3YUVVd05BaFN5Y0lwNVBac2N2T1pmMitjRWZhYmp3azE2SFdla0wwODNNeHlUZFdKRTVLRk0ra0dydG9MSEhPOTBZSnVQck9FejdZbHI0WmhMdHFoVWJpaElWQjlnSG0vZE1OZTdreGpqK3FyaEwwVlZGb3BNZ2NFaGkyQ1ZHTXpETWx5MkhRSWpFYUpLOTNjbnQvVHlvT1dzVVRxaTBkbGxib1lDMGVSMjdOeFhGNHI5NzlyajQrZUxiWHBuTVFOalVMcjY3RnRqVDNiYkcyUVpCU3drQWtLalFKUDVNS3hlcUpqalFTdGp4S2tlaDZ3OUkzVzEzMm51UEUrQiszMmJKemM0VUx3SE5VSWdka2ltakxZT05aQWNpd3QwQlNSUGs5Y3N4ZXh2YW5HQmltdHpKVkd2cXUwQTJTTlduYll2bm1PMkY0RTI0Uk1iMkNLdmlNWlkyU3VzeGUxblFGejFIb081R2ZIY2dqMEV1Skc5cTBTZEwzaFJMN2IybTA4TjdTeDRReW1vakVaS3JMRTdES05TOStHQXdMVW5nVE10Z2dEdWMzOElMVnoxK3d0bklmNHM2WjBjNjAvaXNzMXU3bTlpajFORWJ4WmwvN2Y5Y3lpTzYrdnJ5bVBiVTBkRmJZMWloM3J5Yk1tOHYxTWtlODAxWGdENnIybmhhMmwxa2MrbnNpSkc4aE5ZT214cHVpQ0srWEVEYlRkT0Z2cUxkeXdMV2o5QWJITlVVejk0RXprdVczcHZoMzJOczZrKy8rSGtrNVEwQlljYTVBRHMrVWpsU3pkUU14Y0NkSjFib0ExOXA0Mm1UY2JmNlNyNzdzaDJtZzl3WnZSR0pIV3hMRzYzdFBHWGoxZDJ1T0Q0S0htWU9tRzBMTW0zWEFReU1TV2ZMcXZ3cFZha2Zad3MwU3F1QnBLWk9Hb3hzMHc5QVhYWExIMUhYTVV1NFY4aDR2dS9xeWRIMDl0NzJsOXZiQ3RyamVRcXYwbzBETWVqY20wMmhQbzZ3SlV4OTdRdEwyaDFTMTlHc2xMR0kxcHZIaEQwL09HVFQySFNqZWtkZ2ZXK0RNTURkK2haOWdhYlY3Nmc2VWR2dEF6RTZPK3Z0SWxRM2dPNUR1b3RndjBFQit0SjdhSGlyeHlyRUhpU3ZyVU1VZExOOVEzejBGM1BWUmtBWmdpY1p1RzhDSVpiNjdVbXNOTjdJMHM0Yk5XeUJONjM3RUdHMDF0RWNjY2UvWkV6bDFKSkc0MDlwQjY3N21xNGNQd3hrT3E3eU5GOXJXK3ZIUVVPWUdGSExuVUxzWE5aMWNsb1dPT1dyYTBKa3pIL29DOE5QVWxaSHFPTXNjMFZ1eCtYWDVmM0o5RHN6V245bGE4bjM4K2oxdHpuT1RYQlFoUFFJdUVkVUFCa3JGQ0REaktoV0hZV3pqU2l6ZFFleXRnN0lBbzB4UTlCVlRvUTl6V1ZEMnhtMk5QaSt5MUZuU0RzZFJlT0NHSnBtWnZSYThkeS9kZFM4NmNTZXZObFlRbGVuc01OR1ZnQVZPUEhHc2NNTVVESVIrT0V4K3F4S1RHQkdaN1FUZU1pKzdjdHVURUNJMENTdlFRTU4yWTdPMXpRSTFZNnB3N2x1NDdhayt3cC9TQXl3dmJGS2xCVThlU0JYclF0OEJjemhVOFlMYmUzTDR4UHdMdE9RVlZOMlJCdTBCS1Z5aDE3Rkt3WExoTnZUeVEwUk1ESkUyUlk4ZGM1OE5vRkErYkF3S2x0Z2pERVJsYTh0SlZ5UnVleGg2UURBSzdSODZLOHJ2aFJDWnV5QUw2UXNLSldXb0Y1RHVjaDZSMkFTU0s3QmNONnNPK3ZCazI3YlVTNW9rYmptKzFSNTFBZGIzRUpvdll6NjVwQ0xaSk4vaklOcmZQVU9YYWY4S0lpN05HakVZcnh5d05CeVVqYzh5UjREYTFyU0Z6MjlMZndPUGF0ME1qZzV1NFJBcWw2OUVNK2h6SVRiYzVTQjFMbzg0VkhGTmN1V3BQY0tiVk9GVWtTTzB4SkgzMlNoVFJGRG16elFGeCsxdG5YVnFQSXRKZXR3cWhDQXpGeEExN0FyV2YzaHo0dG1TTXo2SEVibzQ2V3JxUjd0T3NDS05EbWNQSkxpQVA1VzUvVkpMYkpxTFBCWnA5aCtGNmFVdTliQ2dOUk5na2dkdjBicC9Hc1ZlZmN3SHhDRmFOTitxZldzYnp6R0lnd01nZ0dtRm9sN2doRVlEWnkzVFZ5R3lMMVBkVHpJN2tPR1pMMHFQQjBwM0doenFYKzZLb0ZBSVRqV3hMbmppbWZiRHYvYzkrLzQ2cEhUR1ZZOEJwK2E3NVFvR0dNWVRuTjZITzF0NWNTVnk1VW91NEVXVW0vLzU0cDltaDBvRWRUdGlVaWMzaVVkNDQ1cHJZRkozZmRuSG5JM1VVVDdmblloOTdQdXgzSzlhbXM3MXZnUVNwUmc3VnRZL1VsMTNzSDRKWGFUUDNaRTBxcjdlQ0Q2YzZubzNoNzR0SEJxUnM3eFBHR2cvOFZtSE53cGJXb3FPK2VGbzBJakJ5Q0F3MDcvTU8vQ2s3MUx3Qlk0bmRnR1ZaUmZPZUg3bzNUMG8zc0VNanRpMG5jWnRHUVpNQ1VBM2Y3ZXN4bm1qSkVVNnNuMHJtbWc4bmpEbnZ3Zjh0OXREYjQyY0crQSt4OXlJWkJRckptM01aK0kvMmxXd2dQUmZVbHYwUmNWWGpEYW50WW12YkNoTk9iZEduTEVIZitXQTRrVmR1Y3lBOEI5MmJMWk9pZUdSYmc4aXg5UEh1MllPM09nYjVjN2h0VThZMVQ1WjJjSG5mZHRnVGJNbGIxdmMvM3M3ekx1Ni9jQ3pHY0E3aTE1Wjg0dlNOak1hNTl0YjFucFJ1OFR6cEZwb1NCelErUU5nT2pOUDQzTnV1MnU4Si9pcm54dTF3YW9QVVhvRjYrNlE0RFEzcEZBTXZ4MnY1SSt6T0tBd041b2R6V0ZOV0V4UUxkUUtiNDRXcnR0OXNjN1cwSTJPRHpjRVNQeVNNcVJwaEwwT21zUm15K0QyTi9WSW5ZNEhtVHVGS3dnVmNZNVVFc1pzRGdub0Q0cnlkWXVTZndVQkFHZThlNjNKZ29zSzJkRXE4V0F3TkowSk9xOFVhSWJ2VjFBSERvRU9zK3pBMnR1dVNvY1Vxc1FuRE5XdEVobVJBVUVnWWhuNDM4Wkg4cFN0bHQxcGZMcHlKbUxqUlNMRE5kVFlzcjBXb29zSTJkVkpkRjY2MHp1eXc5d1pXOVRPcEUwb1VxVTdiK05uSDdmZkhVYjNLclhNSTVxY1NMMjgxVlV5Y0pyWFp5Lzg2QjlOelR4bTVLYkVLTDJONDM1Y0xZTFlFSitnR0E4djJCdFpUY0ZLNTE2NmQ1b0E0MU1jaDlHYUt2RVptVzJENFl3amZFeU1CRE51cFkzNFFILzFhWFBRWWZpZTI5SEl4LzluUllBa2tZM0hBMXlpbTczbFVYdUxpK0ZaN2dLdW5oKzU1ck9zUGFCVks2bnQxcGNIdmxQZkJZbzkzTkpjaHRlM1lwcGhweXMyNVRzYUZ5aWFORnpuT3p0RmpSWS9kNWtoZ05jcUJPNmo1alExTlR6VFVXWUVtdlN5bWRPdldhR1diSTFMajU0a1QxR0Zpc0VTV1RqNmdIQkVOWHlUMVdzT3dSVkFmTFNFek8xeUFqVjgxZE9wSDFIOHhlbFVSZVRtTk1haW9RZmpLdGdhVStrd2MwNm1ucFYxanhKRjZnbU1oSDA5V3BVdXJmVDBIOHR3eEhSK1phNEZCbmVvdlliT2tKaXlFbStYK2hxdzVVOW12TDdZdGxnWUhvcXNhZFhtQmJZNVNXcys4aEVaNDhhZ2ROYTNnTm0yZm9Sb0h4ZmsrdkJuTW42dVpMb1VZTUZsRGJ3TWw0eU42dUhBc25WRnhPbjRZWmpld2FDVnUwWmFlOWpYbXdBMVJRZW0xRWg2VkY3djlJV0lISWtzbnh5WE9UZzlobE5uV2FET3QwY3Roc0tVWEozWmxkcStvQ0Z2ejJCOTdldWNMcU44OVNFdFE3UW1nZjVJNjZYSDFrZXJkYXNyOVNYcGljM3A2QzZvdnQxcFBMaHpUU1hEM09CWHUvWDJjM2l2cXVZV1ZiOUYvUnJGcS9tWE5RN0E5ZCtmbmxwVHJuTnhxYldTS2dXTnBWYnlOYTJkMjF6VDZIaWhOdHY1K0Nkdml0cWw2SGxMMXdqYU5FSmdaYSthaXQ1N3Y5dVhZbnU0cDJtVHJmN0U4VngvR2tGZFBoZVg0L1prU3ZCM3RqWXpNMloyYnFtU21zdFQyQmluK1B1WXVuR1ZibWUvVDZmWXNXaCtXQmpWYjdueThMemwyL3EvU3dmRjVaNldBL0NlYVZUbk9qcHRWSDlZQmFuditqY05aNW5MS2N4aFk2REp6MUtRcnN0cERiVGNkUzZzMkpQdHUyRm9pdGF6NWR3NVFmZUtxd2dKSzNoS283U1hZVkozdDdvSFRDR3pxUG96MHNTdXRFN3M1djlVZVc2eXJ6ampVV1Y2eTU3Tk9hRkNPLy9uN09XeDgySGN3UmIvTTcva0dLQ3R2YUQ1bG1vS2FqbVFJbWlLdXA0WGdhWUYraHd0WmhIMlp3T0NTWThYWmkyQk1qRGw1MEkyMk5oVkhMMVczL3RTcEU0M3lGUnB3SzAwUmJ5NTk2aklRTHpXNFZ0ZzluN3lyem5uMzlzdUVjckhCd3JZR0xVM3hDOXRzemNmbWVnWFUzak15QmU5cGFpZWFNbGk0elhFT3Bmc2NTc1liREExQk8wemMxTzlMMTZoNGVobVF4d21oRHZ4VHh4d1ZqdlZSVDh3SWxHZ2tRRnE3Q3Z2blNHVmNiRnYzVi91UTc3VitUM1NiSDVLSHV2eUhmVStsKzdFTzRmNStqVWVlSE1TTEhQTlN6V25KSzNpWURCOGRTODdjSnNrZHN5VjhER2IwZXRmSE8rMGhoTld6UXFPSjhGNVRLZkRxckdzK1VvNXI5UzBSazZtUDYyQWRRL1Z4ZTI1cHJac0JjK1JYOHVyajlzKzJOVjcva0Vob1N0bkxSQklSZ0ZLTG0vQ2dYM1E0dHM1WEZabVNqam0xaS9hZ0hZemJBZDVmN0hsUzh2ZnY2bmVXYTFYM3p0WjAyeHJLSjdhVWI1QXBMTGZucVV3RzhnYW9qOFZvNnRCbjNxQ3ZzenJoK0ZQSTgvMVVadlBxazdFRExKa2ZKUDV5bk9DS3hIZk4xV2w4QkhYaWVHcmpQOU9IcmR1akpqdHh3MUdHVFAzb2swMS9Ec3lSb0NrRHdUYmhtWHB1VUJMVjRMQ3ZBRU5FYUwxS1NZaDI4S21rZGxERE9hYnZvNUFza1hXeEovYkRlN0puMXRtVU9Lai90VFV1K1B6d2sraGowdmV0OC9XNHVqUm5Id2ZmeE5mcGxuUmV4ckdQQ3BmdjZpVnV6eTZMaTNyTy8yYWhzLzhNb2g0LzU5NEFLR2grZnpraVdVZWtkb2VUNTN0SFBSR3A3WTB0OVRKV0NEWHRvbGFnTG1GSWJsMnBKZGptZXV4S3Vvd3NmUW1sa2UrcVJ2SDloSGIwWnB0clltejFEWTJ3WnFzTGVhZjZKTGppZWJwcXJGeTEzWEpOWTRHcTR1UWdEOUs4YUpMRlMwakhrVGZiZWpyMTRmN1pGcU56Mi9JbjlkenhmRXhVejhmU3F1SjR5Mk11cXF0a0F5Tmp4WEIxUGhBZEZSSFUvZTdpbnVwanVHRlBzazFDc1p6MWFaa3R6c1NaYS9ZRVcvS2ZUakMvK295QTJZVVI3VjhiL0JLUUJjNzR6bGZleFQ1WUJ2RWk1VHU4andISi9ZSnY4RzRhejNIRWQyYUFaTGpCd3poTTRnaEhPWjN5VHErakhBUVJUcXZMTkk0R3Nic2JYcjdZRk9Jb0w1OTdLY1o1RUhsTUJDRXgzK0Q5QlBDZFBGM2dCaDlFWG9xelRJOFhPZDR0VWQxa2IvcjgydURuT01sM3o4TEFTMEg1bWxGMUozYmZNTXlyc1VtTVNyRkpuT1o4NTE1bzhDbUlVQnhPTUV6eGZwa1VKeVNBSU9NN1lvTlBENlJuT0YwR2NQK3lVdzZvN3VWclRqbElQWngvcWRhbXE2L2lkRTVOd1NhL04vZ00ramdFMjNlV1pnR2h1NkFYcGVWbWdVY05YMGtzYmNBRWlPOE5QZ1JSTU1OWnpuZjRxNnVyMStnZjNDUmVwQkIzdUJWMlA1MXk1ZGRvLzhwVWgwdGlFc0RpMDFKOGplWkJoRHJjbHhnOUJGbTZZQjhkeXd2azRmdzEycjdUMVhtTk9JNnljTGI0MVEzQXpUdGg1b0piZWg5RVVad3pLMmRzSE1mdGd1QWE0U0M3RHVKUHU3bVhCaXkzaXIzeTRpdC9hWlFMTW56MXpiWFlDMlJYS1Y0R1Iwc1M0R0p5V2NseVhrMlQyajc1MXloTE1HUnpRN0IraWNBU0JBUzRCSGM0a2Q3TU1NRXdqOU5xOVJEazBCL1c1WEVjU0pLYTNuOUJnNy9nNTcyRHk1aSs1Tk1mNXNnc1Q0UEllOWdLekNsYTBJZFJuRjlsOFZWV2F2VmpOL2ZmR3JCL2kra1ZobE5QSVBuYlEyc25hcHMxNkJPV05uNzhwdjVMUStvSG1ueFNadEsvUFlyT2o4cFRNSnNGOE5RQ0Y4MldZenI0Nit2cks1L0doTVNMblA3WllUZVlWZGtsL1ZWYjhQV1ZiOUJmc3pRTzJYUEdCTmdhbGVzTzd5WSt5UEJ1b1ZrUUJabVAwVzZaRlArK3dGbStHM0IvMXhhaGlQRTlGS1RibTZaMGp5VjRCNlZiU1dqUGJ0cHdQekVCRU8vVlRjQ2lKa1hJNk85M05pNUxTSkRMeFU2cDkvZUR6SGlVQkE4VDNwOE9ObzZqdkd6cjZpdDIxZUh1aFczKzNQTXJlcGZlLzVFQitOL09ldjREZlF1U0pLdFIzSWRkc2ZHZFBqNndIRWlTNi9uQ3hXbUVjM3pPdmFjRHZzKzkzN1RVZjA2b25VWFN5a2xYUHNoOE9uWXBkdHBONGU3K1RtaTJiMXc0UTAzd1VhRDlFQ2JOY1Z1MXRsTHE4VUQva1VPSnB6TC9rbFMyMElrNzJXSStodk5zRVg0cWFSbWQzRzdkTisraDFCWnZ4V2JyN2hZaklMV2gxRzY3UUFDQ2hKc3VGbWNpdnBWZ0c4M0FmWHQyZjN0MzA1emRTdmV6ZTlBU1czZ3JjbWZaVXVtcUlLOEx2K0tPZkY3K0MwTGc0UTc3RHM0MWlTRWduOXhGVnJqeHVpT2VEUHV5SU9RTEt5bzczQWd2Y1ZvZmdhTmxwMzVOSlg0dFJjcVAvYTZoUGIvb0RZNjFHanBjMVZ0NHIwK0FjUmlDQ0owc2t2bkhkNjdnOFowL0RtOXczQy9jUDNkU3VmLzNNd2RUa1BrNDQzN2wvdmlEKzhwaDZNZU1KWE1yVUhCQnhLMkMzT2YreWVqeksvK3Y4amxrWHVSU0RLRFB2a1JGZzRlZUh1NTFJUWhOL0FuaDVhY2NwMkVRTVZkZmtkajdGNGZYUWM0MS84VzlmMHNsSDBSZXBWQkdNRTY0NXEwZ2ZEanBaMjZWeHBISC9jb1VrRzdMMzZXeTVaTktzVHhNUGdVUnd1dHJQdzhKbGNER2lPZWZIOHZNVTVCd1A3RjlDRDl4MDBmOTZYaUVuK2NKNHE1bTNGWENrSnU3OGptNmFLVVh0d0pCWHArVFlvQ0NDR2ZabHpSMmNZZjdTaGRRNlFuNG11emcvNzNCSlRnTllqVEJNSTVRMXVIRUJwY0hJWTRYK2U1VzY4Q3MvK0JZbnlqTnVBaGp4QUV1akNuMGMzbk1FUXpTaU10OWtIT0FTMkxFQlJubnhVSGtYZGNYSU1FTXd3TFNDdjlya3VKSkhpY2Q3aXR6Qi8xL0svWG0vZjM5S05aN2FSeWVoQ3JjbGhRNm5uV09qWFk1QngxRU80T0dQelAvcnlUTlJSNW5FSkFnOGo0dHBXM3U3TWRwc0tIUVFiN0VxRnNOb1lmOC84alNXYkpFclRObEhHYnZyclBVaEQ0NHBTY2ZSVVFZUkhyVmtLeDZUeUZZNysrMHYrSDEycnR2aDQ3M1FJNVhvTGlPY0w2SzB6azlEdlA3MHZJN0N0V2ZUcit3WS9YMzk1RzJwazFBaWlOcTFUMTVyRkpKdFlFRzB5YWpKVTJIUTNnR0ZpUm5KOVNQczV3OTZuQy9NQ3RjWjNtY1luUWxYRWxYd3RXMm1ycW0rZTVYT2lGZEVMeVg0Z0k0eHhHcVNmNGdkZTc1TE4vZy9UaWVIM3dSbFRxVlNybDZXLzYrK3AxdjhOUzZmSWYvRWlPK3dTY2c5OHRCbjg2LzMxSnIvWjR2WmI3RTZPTEozTXM5N3lzZmsvQTY4ejlScGN2Y1h6Titpck1jcFBsSm9qOWhGVnV6ekhBT2R6bjZPL2pFTnRGenYyUitnN3VDRGU2bmxZZHo3dXIzNXl2dWxmK24rU2ovTm5uVURVMTUvSzMvUEpsMjdvVlhudnVEODFLY2NGZHJUdnpwVjc3QjQyWDVDY1F2UEpYRi8xcDlqVHBkUkh6bks4KzJnTkZ2SUMrL0pFMkRqMzFuZW5lSGxkbjB6M2YyRWNqMmU4WmlnOStGRnZzNjlabm80ZC8vSndBQS8vKzF0Ylk2K3owQUFBPT0=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v1
  labels:
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: superseded
    version: "1"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4OGVYT2pTQkx2VitHeCsyTCtlTElia0NVYmJjd2ZRcllRYWxsdUladHJQREZSVlpRQXF6Z0cwSUY2L04xZlZLRURYVzczN0hUdjBlc0lIMUJYVm1iV0wzK1pZSDNtSXhCaXZzVXZNT1JyZkJCTllyNzFtWjhFYVpiLzV1S0V4QVYyK1JZdkNWTHpRcFF1cE90SG9kbHFORnVTZkNrMnhKdW1JRGNraDYveEJIeGh3TlgxNWJYY0ZCdlh6ZXNyT3NERkJPZXNLN3ZJVUJva2VSQkhmSXZQY29DbVdRN0NwTVdsT0hKeHl1VSs1cEFQMHB5djBlWjhsdEYrc3dTbkdYYXh5OWY0S001eFZtNkVrN2dNRkJublkwTGl5K2VJZjYzeDVlRFdaejdFT1hCQkR1amZlM3VmNHpRcjF4Y3V4VXZoU0tvMmw0V0FFQTRrQ1RlSlUyNG41VThabCtNc3p6Z1F1ZHdDa09sRjdxZnh6UFA1R2crU3dOaE9QSmVvS0NSR1U3NFZ6UWlwOFRrT0V3S1k1TDlzNWRuZS9EQjhlTHdiWCtaTHV1MVNhTjZWakVEcjVkZGFwMkhhNWxKMHJQdVpxM1lqclNmS1dtL29ZK3Zldy9YTUd4REhoejJEb0tJUm9kQWdya3BtVHFISWsvSFZSLzYxZG1LeDMzeE1xRUl2ODRUczFzUDFMTmRVblRnaG1UbmpkZ0RWYnVDWXk1VVd0UE9KSlh5MExXVXhDSFBSRG8wQ2hvWkE1UUhtelJ5RzNkeDVqRDBxYnlmc0xsQ25rYnBtbjZDd1FWelZXQTFDTWgvVUhZS2lZUUtscSticFBTMDhaQmx6VjMzeTZGcWxMTWJNNlNqeVpCU1gxNTJiMzdXN084K1daRG9tZ2FGUmFEMDl0cTJSWjV1TmxTc1pCU29VNG9aR2djZEs0VmhkMGJHR2d0WnpFMWYxUEdEcEs2Mm4rMDV4NVgwTVpIa3lTcTV4SVhpT2FvVEFiQkN0MDE4NVZsOXlMQzNRT2lKdFQ2RFpqZGplVkdQbGRob1psSVkrN01pQmF3MGJkaWhmUFVSc0w0SnRJaVkzTUVYZmtZeVJheTZ6SjFYT2dEbHNQQVRLZzJNNUJIa0pnWkhkN0FSdGJ6QldyamQ2RzAwTmJXUTQvVWZSR0E4NmlzVDA4aGlYdGczN0JLaGRDWml5aUFKRlpuYVE1QnlhM1psekczL1VPdTFjNnczamNzNTJiaTlpVCtzSTNxUk5mN2M5czJoUHEvTnJuVHRaVTRlRmJRMWp4N3IzckxGeU0ra28xNXBxdkFEMXh0UEN4bHpydVQ0ZUt3a01sRHF3OUZqcjZBS1VjZ0lEYmR2UGxyb3pHTXFDMXVzVDJ4ekcxQTdPV0puYWx1N2JZWGZsak52L2J5RHB4QTFrd2JINk9UQWJ2cXVTT1F6RURFcUl6bk1GckpGM3Y4cTh5ZWd0V1gwZmh1NUs2d3JlaFBxSXRDU08xZmJ1Vi9iaS90d2Vid1hQcmZmbk1FU2VOVzZIL1VBaHR1VFRmUlZRYWtUYTdkWGNWY1hGUUNJelJ6V3VCcUV2UUhQQjVuZk1ZUXdMNVJvWDdkMVpPOTJmNnQ3VGVucGhXMjJ2TDYzMzAwR2VjV2VNSDlkN0FqMWRRT3JJRzVpMk43RGFwVTBqWlk2aUVmVVhiMkI2M3FDdTU2alREcW5lZ1RYNmlFTERkK2dadG9hcnAxNS9ib2RQOU16RWJrOWY2SkloUEFUS05WTGx3cjJORCtZVDVVRkhXVGhXUDRHUy91aVl3emtNOWRWRDBGNE9Pb29BVEpIQXVpRThTY1lMbEJwVHRJcTlvU1Y4MUFwbFRPODdWbitscVEzaW1DUFBIaXM1bEVRQ281SG5xamNlVkEwZmhWZWVxL3ErMjFGOHJhZk1uWTZTb0VLSklOVkxjZlVScWlSMHpHSERscGFFeWRqcms2ZTZQa2RNem1IbW1NYUMzYSt1M3hOMzU5QnNUS20rTzk3UFA1L0dyU2xPOHNzQ2hFZWdSY0lxb0FESldMZ01PTXFKVWRpZE9kS1QxMWU3QzJCc2dTalRPbm9LNktLM3NheXBlbUxYUjU0VzJVc3RhQWNqU1o0NUlZa2V6ZTZDWGp1VzcwTkx5Wnh4NHdWS3d0eDl1UXUwVHQ4Q3BoNDUxaWhnZ2dkQ1BoZ2xQbEtKU1pVSlRIbEdONHlMOXRTMmxNUUlqUUpKOUJBdzJkamFtM1pBbFZqS25EdVc3anRxVjdBZjZRRlhacllwVW9XbWpxVUk5S0J2Z0xrY0szakFiTHpBbmpFOUFPMHBCVlVZTXFlZHVaMjJVTXJZcG1BNWczVzlQSkRSUFFNa3JhUEVqcm5NQjlFd0h0VDdCRW15aU1JaEdWaktIS3JrQlQvR0hwQU1ndG9IeG9yeTY4RllJVEJrRG4wbTRNUXN0QUx5RHVPNWtsd0FpU0w3V1lYNnFLZXNCblY3MlFuekJJYWpwbmFuRTZRdTU5aGtIdnNSbW9aZ20zU0RkMnh6dXdoVnp2MFZTcHlkVkdJMFhEaG1xVGdrR1psakRnVlkxemFLekcxTGZ3RjNTOThPalF5dDRoSXBPbTJQUnRDSFFLbkRlajkxTEkwYVYzQk1jUUhWcnVBOHJ2dXBJbkhWTGtQU0I2OUVFYTJqWkxiWko3QzNNZGE1K1NnaTdXUmJJeFJCb1pqQXNDdFEvZW4xdm05THh1Z1VTbXpIcU1NNWpIU2ZSa1VVN2E4NUdHOGRjbi9kemJkS2N0dDBhYnRBbys4Z1hNNXRxWnNOcEw2STZpU0FkYTk1UDRxOTZwZ3ppRWV3YXJ4USsxUWlubWNXZlFGRkJ0RUlRN3NFaGtRQVpqZlRWU096TFZMZFR6RTVXTWN4RzVJZTllZndNZDZYdWR3WFJhVVFtTzdRdHBTeFk5cDcrOTU5Ny9idm1Ob0JVemtFbklZUHpTY0tOSXdoUEx3SVZiYjJBaVZ4QWFVR2dSRmxKbis5djlQb3NKYUJIVTVVVjRqTi9GRlpPZWFTMkJTZFg3Wis1N3ZxTUg3Y25JdWQ3L21vMTE2ek5wM3RmUU1rcm1ya1NGMzZydnEwOWYxOThDcDFCby9tcE90MUYrajJXTWFUUHZ3K2YyUkF5dlkrWnF4eHoyNXJySm5aMGxKMDFDZFBpNFlFUlE1QmdlWjkzSUkvWlllYTEyY3NzUjJ3S052UnZJZmI5dFY5cHgzWW9SSGJscFBBdWxIUW9BQlV3NGM5UGNaakxUbkFpZVY5eVZ6endaZ3g1eDM0djhTZSszTDNrUUgrYmV3OVNVYmhodVRGT1EvOEIvdEtWb2llQzZyTDNwQkExWGh4VmJuWTZIYU5DY2U2NkZHV29HOXRNQmdyQzFqdkN3OUIrMnJEcENnZTJWWS9jaXg5dEcyNzlSYUhJSDhLdDIzS3VLYkozQTdPNzlzT3U0SXRlZlBxL2tlYmNkN1ovUmVPeFJqT252L2FraytjbnBGUlA5ZGUydDU5cDEwOGpOdUYxb2tENmg4Z2xBUGoyRDkzdWx2djl3aC9PNmY2YlhGcTVhcmR3dTN1Z3VKamFFakhHSGplWDh0dllYdEdVV2d3TzV6Q21qS2JvRmlvRTFRZnphQXF2OWptWW01SHhncWIvVG0rVFJoVE5jSnU1cHJHYXNEODk5ajNTNW1NbVR0MUNpZ0paM0NOWlJMRXJ2ZUoyKzBUNStVWUk3OEdBd0ZsdkR1c3k0SHBGcmFsVStMRmZHZ3dGbkthTFZZSVdWTlQrd3lEOXJIdVRkL1l6RXNHRnN2RXhnelhyQ0Vaa0Q1eFE4SXc5TjNFUi9MblVNcWFXazhwbkxHWXdHZ28yT1l5RzVUWElsTGR3aloxc3I0dW9MVE03TEQ3QWhiVk02a1RTaFNwVEJ2LzJmbnQrLzJvbXVWV09RU3pVNG1YVFUwVkU2ZE9kZmIwVDhkZ2V1NHBJemNsbHVGbERPOTdTZ0hNaHVBRTdhQnYyVjdmdWcrT012Zkt0VlB2RTRmYU9FVGVwS01zWFZNV0dQNFl3bnQ4SkVDaG5Ecm1HLzdScS9oRmwrRjNZa3RQWitPZkhmWG5RREptZTN5Tll2cU9SK1VsTG82YTJpMWEzTisyVDJOZHIwK3pVRkxkSzVUNnYxUGVoNG9kM3RGWTVxcXlZNXRpcG5XdVRsVXl6bVEyYVR6TGNYYUtIbmYwR05hSEFzdFI5c3hCMVcrc2FIaWlyczRTTk9scDlraTNiZzBYdGpra0ZYNmVPRUVWSnZwejE5TEpHNVFqb3U3clN0M0dJR3dRdCtmT0VWTTdtb0dWdnk3b1ZJK28vMlIwMTBuaytUREdvS0lDNFF2YjZsUHFNM1pNcHhxV3RvVVJSK29LanVYNmVMd29UYnJlMTBPZ1RCM1Q4VjF6S1RDb1UvMDVxcGZVaExsd3ZkemZnQlZuMXZycmliTEZ3bUJmaEtwUlhTK3d6V0ZLODVtbjBBalBIcldEb2hYYWhPMFRWR012T2QrNU40UDVVem5UT1JjREppdm9yWkJrdkVVUFo0NmxNeXBPK3cvQzdBb1ZqUVFXc25TL3l6SDdNSFFMU3E4NzRVRjZzZDJmUyt4QVpPSGtNTVhaeWlFTU05c2FyaDRyOUhJUWJPakZrVjZaM3RkVWhNMTVhSThkdmZNRnQ5ZmVDMHRJN1FxZ2R4UTY2WEgxWGRWcmFwMmJvL0RFeG5UMUJsS2ZtbHBYS1J6VFNYRDdNQlR1N0gwWTN0ZlVjd01yWDZML2pHSlY3TXVLaDJCejdrNlBMU25YcVhYWGM3dW1HRGlXdHZhM1VlWE1ib3RHNzRIU1pHUHZwMUFXTjBYVjA1Q3FGN1pwaE1ETVdESFhmZW42c0tmRTl1T09vbzAzOWhmTGMvV21EM25WVUZqMjM1MHB3ZHZTM3NqSW5PMjVXYWZNZEMxVlhya2RmK2R6Wjg2eTNabnV3dW5tTEZwdnBnWVZYVzV0dkVzNXR2WmZoNFBEODg1U0FlVXJpbFU1emc2TFZXL21BYW84L2NMaExHTTU1VGtNTEhTRkdXcmNGbG51b2NwMXg5TFdHMUo4R0RibXJscm0vRnNEcUQ2QnFqQkRramNIcWp3SHEzVmx1NzFuTklMcXVvOGlmUVNsWldMWHAwM3Ryc0dxNm94RG5lUWxPejdyaEFibCtCL2Z6MkhqL2JxREtmcGxmTTlYb0xQd0J1WjlwblhjdWlNWmd0WVJsNCtGNEdtQmZvMExSVVE5aGFEZ25HSEZ5Wk5nakkwcHVkVU5XWHNVaDAvcmF2MnhVY2NhNVN2VTRSWmFSN3c2OTlTbEw1NHJjQzB3UEIyODE1WHpkdlBUbUhLeC9zeTIrZzJ0NHhlMjJaaU96T1VDcU4wSDF4UzgrMGM3MFRyOUdheVBjaVRkNUVneVhsQm9DTnArNEtaMm4wTmp6ZE5MaHp3TUNGWGdmM1RNWWVGWWI5WEVqS0FURFFWRWMxZGgxKzZxakl0dDh2NzFQcFFicmRjVllmMU44bEJkLzNaWFUybS9MVU80dTEvaGtVY0g4U3pIUEpkeldzb0M3UWZETzhkU01sZ251V00yaExmQmpGNXY2M2pITllSdzNWWm9OQkRlYUNvRlhwMVZ6WWVkdzF4OVE4UVVhdU1xV01kSXZkdWNXNXJyWnNBYyt1djFxdjEyYlpzY3I3ZFBKTFJPV2N0MEpTS0FUc1Z2d3IxNjBYN2ZLbC90S0pSMFRLbGV0RnR0cjk4VzhQNWt6Wk9TdjcrcTNsbk90YjUzTXFmYjVGQStzYVY4NVpyQ2ZIT2V5bUNncklCNlZ3d2ZIZHJtOVhzNnl4TU9uMEtlcnFjeW5hK2ZqTzFoeVhRdjhKZjlCQ2dTSDVxTFkvOElxc1R4V01kZlU0ZXQ2cU95ZGdMRFllYWErc0dUVFg4S3pLR2dkZnFDYmFJVCtWeS9KS3JCZmwwQmhTNmgrU29sSWRyZVUwbHRMNGR6VE45M1F6SjNyYk0xc1c5ZWt6MHh6NnJFUWYzUHpYSEc1dnRQb2c5SjM1Zk8xOTNpM0ppZEgzd1JYeDgzcFBNOGpyMlZ1THlybHJnNXU4d3ZxakgvaTRuTzdobEUxWDlPdlFGUTBQaitkRUN5RGtqdEZpZFAxNDY2b3F2S0sxdnFaaXdScXR0RkpVR2RvNUEwb2RRUWJITTVncEt1dUpZK1I5TFFoNnBSdkovUURsOXNjMG1NamJ5aEVWWjBkU2J1cko4RXIzbWVyaG9McU1vTmFCb3pkNTJjN01WQkdoZE5NbnNLYVQveVlsdjN4emJjdFcwd09yY3RmMXlOSFErSFJQVzBMeTNXSEc5K3lFVjFsYXhRWkN3WXJrNzdvcU82eEcyL083bW44aGd3N0VxMlNTaVdzem90MDhVSlA0Tm1WN0FsLy80STg5ZlBDSmhlR05IK3RjYlBBWm5oakc5OTVpSDJ3VHlJWnluZjRuME1TTzRYZkkySGFUekZFZCthQUpMaEdvL2lNSWtqSE9WMHlDdTlqbklRUkRoZFg2WngxSS9odG52NVlsT0lvN3hzOTFLTTh5RHkyQktFeEh5Tjl4UEF0L0owaG10OEVIa3B6akk5bnVWNE84WDZKbnZUNTljYVA4Vkp2bTBMQXk4RjVXdEc2enN4Zk1Fb1gvZE5ZcmRjTm9uVG5HL2RDRFUrQlpFYmgyT01VcnliSnNVSkNSREkrSlpZNDlPOTFUT2N6Z08wZTlrcEIxVDI4alduSEtRZXpqK3Q1NmF6TCtKMFNsWEJCci9XK0F6NU9BU2JkNVltQWFHN29CZWw1aWFCUnhXL1hySFVBVnRBZXEzeElZaUNDYzV5dnNWZlhGdzhSMy9qeHZFc1JiakZMVEQ4Y015Vm42UGRLMU10TG9sSmdJb1BjL0U1bWdhUjIrSSt4ZTV0a0tVejl1aFltYmtlenAranpUdGRyZWVJNHlnTFo1TmZRQmtoSUU1QXMwSHZneWlLYzZibGpQWGp1SzBUWExvNHlDNkQrTU4yN0xrTzg0MWd6N3owekovckJVR0dMNzQ0RjN1QjdDTEY4K0JnU2dJZ0p1ZUZMTWR0SmFudU1rc3dZdU5Dc0h5S3dCd0VCRUNDVzV4SWIyYVlZSlRINlhybUVPVElIMVRYNGppUUpCV1p2M0wxUDJIZm5XRkxYejVueTI5bXdDeFBnOGk3M1N5WVU1U2dqVkdjWDJUeFJWWkt4WC9UemYySWp2cGQxTjVoMkhRUGt1L3VWdHVsTnBHQ3RyQlE4ZTAzOVFPNjB6ZFU5N2lNbk4vZGcwNzN5bE13bVFTSTlyb0N1SDR0VENCb251K2U1U0RIdFBQbjUrZG5QZ3RXT0tOL3ROaGxaUUo2ai80UUJlSC8wdDgxK3FPaTRNUDJWOWJCeFNHSTNOMkV0MXVXUkxWNmNUQy9XRHZSNTJBTnNadzRqUW1KWi9sdVptYjZyUlQ3ZzlpSVNScUgyL2I5aGNzWjE5NVdrU1R4UVlhM1k5SlpGQVdSVnhudyt3eG4rYmE5Y1RXNWdWQjJzWFFqaXhoZVhVTWtpVmlDc0NtSkFGL3ZKRWtBd2p2QkV6Q3JMQ0prTytWbENRbHlwV0J0akVxOXNuQzBDZUFIc1hvL0xuL3hiQng3QjZXT0crKzhZRmN0N2tiWWhQa2RCYVIzNmYxdmVXWitaR0wyejlsMVgzSGZ3YVlnU2JJSys5NmQzbmZhZGs5aklFa3Vwek9JMHdqbitKUlpqenU4ejZ4dmF1ay94NzFPQXY3YVFCYyt5SHphZHk2MkJGbVdZVk9lTk5BTnZLcTc4bHZBOFplVGZJN2JpTFJab2VvSDlJdnNyM2E4M2xldnlDWTVNaU9ieU1kb21zM0NEeVZqcEFxU0d6ZjFHeVRKWWxPc042NmIyQVdTakNSWmhrQUFnb1RyRUlzVEVUY2xKTHNUY0NOUGJwclhWL1ZKVTdxWjNJQ0cyTUFiVzJ3MVdncThyZzlVRjcvZ0RteGRmZ1VoOEhDTC9VdlFKWWtSSUIvZ0xDdGd2R3hKUjkwK3pRajV4SExjRmpmRWM1eFdlK0JvM3FwZTB4VS9sMHNxZDcyMm9UMDg2VFdPVlQ1YTNMclU4Vm9kZ09LUVJ1aWpTVEwvOE00Rk9yenp4LzROanZ1RisvdDJWZTcvL015aEZHUSt6cmhmdVQvKzRENXpHUGt4SS9EY0FoUmNFSEdMSVBlNXZ6Tm0vOHovbzJ4SHpJcGNpZ0h5MmY5MFVjZWhwNFo3bmdsQ0hYOXc4ZnhEanRNd2lKaXBMMGpzL1lQRHl5RG42di9nWHI4a2tnOGlieTFRUmpCT3VIcFRFTjRjOURPM1NPUEk0MzVsQWtqTjhtY3BiTm15Rml3UGt3OUI1T0xscForSGhLN0Era2luMncvWHpGT1FjRCt4ZlFnL2NZOTMrdjFoRHovUEU1ZTdtSEFYQ1VOcjdzTG42S1JydWJnRkNQTHFtQlFETjRod2xuMUtZNGhiM0djNmdVcFB3T2RrQy9tdk5TN0JhUkM3WTR6aXlNMWFuRmpqOGlERThTemYzbXJzcWZWdkhDdGJwUmtYWWV4eWdBdGpDdmRjSG5NRWd6VGljaC9rSE9DUzJPV0NqUFBpSVBJdXF4T1FZSUpSZ1FpVktVbnhPSStURnZlWm1ZUCszcXg2OWZyNmV1RHIzVFFPajF3VmJiSWRIVTlhaDBvN0gzZjJ2SjFCdzllTS96T0JjcGJIR1FJa2lMd1BjMmtUTDN0eEdxd29kSkJQc2R0ZWQ2R0gvSC9FNklnWVVjMDhNczZ5TTlWSktrSWJqdW5JVzk0UUJwRytybzJ1UzJFaFdPN3V5Rit3ZU9VMXZIMmpleURIQzFCY1JqaGZ4T21VSG9YcFRhbjFMV1hxUFQ1K1lrZnErNWUyTnFwTlFJb2pxdFVkV1Z5SGtmVUdha3lhaktZdUxjN0ZFekFqT1R1ZGZwemxyS25GL2NLMGNKbmxjWXJkQytGQ3VoQXVKa0VVWkQ1MkwybXMrNVVPU0djRTcxYUJBRTF4NUZaV2ZpTnM3dmpyOTY0VFYzS2xiMkFMOGE4L2RlS2ZPWFdIT2VIM3J4VWZTdkF0UzZvL3FFMy9QY3FxUDZqMi8zVlZ5Qjhkd3Y0RHEyVmZYMW5adC9GZldGa1IzMTFaT2RiVWY0NnJ2YmU2SXRlRjY1dHJvUzVmUVRSeDYrQ2JWMWVPbGZvOUtpeW5IaUQ4ZDFSWnhQOVZXZjdMcWl6aS82b3MveVpWbHYwWTlQVlZsdXI0ZjFtVjVVY25TMzlwcFdWZm1WK3V0UEExM28vajZkNEhYdEY1S0pCZlRDS1haSHlOcDR2eUxmNVQ3UEkxUGdHNVgzYjZjUHIvYUNxdm1KMW16NTlpOTZ3ejdOWTk3UXcrSnVGbDVuK2dRcGZocHFMS0ZHYzVTUE9qMkhJVXlEWkJiSUp6dEEwTDd3aGhtOWpDL1pMNU5lNEMxYmlmRmg3T3VZdmZIeTY0Wi83djVwM3kyL2hPTjdUTzNXKzloL0ZqNjBaNDVyay9hQWFTY0JkTFR2cnBWNzdHNDNuNXB1TXZQRjJMLzNYOWNXM3BMT0pibjNtMkJleitCdkx5dzlpb1o3SFBadHZlWVkvSzZaK3Y3RlhMemVlWlNUVitXemRpSDl0Mm9qVEV2LzcvQUFBQS8vL1M3aWMzWTA0QUFBPT0=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v2
  labels:
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: superseded
    version: "2"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt3NlcxZmJ1UE5mUlgvdC9rOWY3R0E3Sk1UZTB3Y1NLS1RsVnU3UWNIcGtlM3hwWk1scnlRa3B6WGYvSGNtNWNpdmRMZXlGNVNHSlI2T1owZHc5NkFZemtnSDI4QkI4Yk9DVVJSeDdOemhLQ3lFL2g1QlRQb0lRZTlpeG5LWnBPNmF6ZG13MXZVYlRjOXlhM2JCYlRjdHRPSmZZd0pROHVtSE5zMW8xZTlXMm1tN0RYbFViUXFBZ05hcCtFRUdSNWpMbERIdFlTQkwwaFNSWjdpSGJzdjRmU1k1OE53aUlIWkZtQXhzS1FaWkNZWlk1RkFKQ0NMR0JHWmNncXFNZ0J3a3lFaWdCU25tdHgvRFl3RUZDQ3FrT2w0RWtJWkZFL1Y0Ni9RQUtVVWxnMWV5YWhRMU04dlIwQmh3NGlnemxRUjk3cktUVXdCS3luQkxOOWRPTTFneTRzcmQvdkhsVWs5ZFNuVkF6eEZBWDhVNy9NdmUzVHIvdTlFTWFkdGJUeTR5S3kvUGR3WEhmUFRrODNTM0Q3Y1RxcG0wMyt2ajJMUjRiOXhCT09PK2JsbVZadFJISjZOT29reTEzUUViV2NIZGpmYmpEYU9LZkRkUHV0dTNpOFpXQkI0U1c2aFEzMkllRURGSmVGdGpEQ1JBcWt4RTJzRi93UGpEc1JZUUtNSERBczV3ellGSnRVYXJsVEpLVVFURjVMRGg3ei8wWmV1VVdHVEJacmNjRmdFeFpyRmxReXJHQms1eGdUeFlsS0IrTUN4RGlrSmNTWmlRbVFLM3BLd1AzSVplenRTeU5DMUs1emdUQy9TOFF5QWx1enNPS2JjNlYvVnVXZ1F2Q1FwNGRRVkRBbkV3Qk9VMERJckJuRzdpb3VGY1NDU2dHYVREM0UwbGk3RG5xdTRoQkhreklLc0pEWHZTVkZqVEpzWUZGa0VCR3B1NFNwWFRaVlRUZ1BqY0puZE8wdTlHTkErZGRJeGkxK2VYWnRmQkhxeDhXM2FIYS9KQXJYSnkzODlQc2RCUTRkT0IvNFhINFpmTURjV2g1dWNIamt5MjMzOGxzR202OTYxK2NIeWI3TVkrN1c0M0VQenRwZHJkRGVwSGExdVg1bnJWemRsbGVibDEvN2FUcjhjVlpvL1RyaDBtNFJRYysyMjBxV0xlakpaTTdiSS92T01uQWQwU3p1MzFJZy9ySEQwRzlUUysrOGcvZFRudWthRjJjdjdkT3RseEJ6dllhKzJsNy8vTDhrZ2FhNzk3QVo0Y0pPV3ZRWUVaM1hjN2syYnFrNGRZZW44RGo3aGFWRjJjaDNVL2JsWXpaOWVEQ2VTZDJuUGQyVUtlcFg0K2J1eDk1aGR0cGYvRWRXMTZjTmZyN2Fkc1BuRmgwTy9hWG5jNDZDeDBkSGpJNGFjbHVwOXMvdFU0NzUvYmV1eE42K2Y2amRSb2RiYnJIcHh0OGRiZlRqYU5PbXdYWjZiRGJzVmU3RzExMnJnUHpxbkw4S0kxVjNDdzVUT1VnWXdObmhLVVJDSWs5YkpwbWovMkNqbmhaQk9DaElmZ3I4NEFlZ3EvdDEyUHpqT09obk5NMEdLME03QjdycHl6MDBBRVBOMUpSbERwUnRzc3dCdGxqMDNUbTlSaEN5amMwY1hPZU1CV2NNTWFsRGhLaDhSQ2F4WEF0aEZUVVVyNHkyL3NRd21BcVdBODdQZndRbGs4RW1OK2xwWE84V2NBZ3ZVV1NFaC9vdzBKVysyYVNMSjVTNUJEb2ZSbTVQbUZrUUZKS2ZBb2VzaFZRQUlWQThtSkNPU015U0hZV2VTRkU4bnhCNWgvay9nZnNPemRzbFlvZXN1V3pHVkRJSW1YeHhwU2hWRWxlTFRJdVRjRk5VVW1Gbi9Wd3I5RlJYMFR0SFoyYmRrbis0bTQxWXpVdDlHcEZWL3JuUDlRcmRLZG5WUGRSMWZtOHVBZmRqeVVMRWtWcHNIejZCOVVsUVpHNzZmVjZXS1JmUWFnZm5uNWNKVkJmc3lLZk5EVk1mYWpYRFBWdHFJOEY4cmZYeHhvaGhJeXdjRTV3WTliZ0tvMmF0K2pieGowNHQzallGZUdDVThwTE9hZXN6VDZUWW5tVDNoRVZQSnV0THpPdUtFNDhiVUdTUENFQ1pudUtrckdVeFFzYmZpOUJ5Tmw2WXpWcStiNGJndE55YmZCWDEvekFzY0h4L2FaakUxaWJTNUtUQU9hQzU2UmNZR0tKdWZKRVRsUFpIdWsxMVJlUHg3b1VUWXYzclRxOVhKTy9HeGRMT3RLT3BMcitxV2VhK3NsRExXdGE0dWN0dklJcStIUEd5MnR1eXY2Y1haY1Y5d0kySlhrdUZqcnZlZlErMGJaTEdpTjVYdXVYUGhRTUpOeG4xcnNJVHpQcm8xcjY1N2pYdmNsK1lpQXpJU0pSdUFQYnMxelg5WnR1MUFoYS9tbzlkQjlMSEQrOXdVZG9LdEtVdzZJZnFEKzZ6TzB1dngvbXFJbmNNYU1tbEVEUUYyVzJVbldMU2tGdW8xVnZCWTVyTisxNlk2MEpJWEhjd0hGZG4xakVjcUR1Z3gzWjBIUUNONHhJeTQxYXpiWFZldFIwV2xHTE5Pd0dURzB4MDJnbDhHUzBzOGpjUkxkc1hmMmxHWW5CUXhLRXJGRWVFTHJpbDJMazgydlB1WU4yVUZKNm9OOXZQYlFIQXlnV01ZQU52TVZueGZHbVl0bmUzRjQvN2U2ZkhCcElENjA4TkpsU2pSYzNCRHhURmZvT0VaSGNocGpCYmNpM1pRQkNuOUN2TTY3by85NmlvQ0FpQVlHdTBMZHY2QVpCa0hEZHZLTWhHYUdVb1dFcUUvU3I3dXA3K0xkcVBkQldSQVdRSUVFeUFhUWNSMFVONnBXV1ZZZVZFQVlyRW9vc1pkclVKdVh4YndpdVU0bnF2Nkh4OTBSS0NJc25BZ2tLa0tONjA3SWUzZlFXRFF2T1luU2xCWENhMVdjbGJMVXlFVXhtK1VyS1FyaXVKVEtqaW9QR2NlNWZ2ODFURmlSSGIvUTVyRGZvZVBOdzl6WkdJbVVlSWpOQ1pxNnpOVElUcEloTzVFSkRrc3JGUFFXUU1HVWd4RUhCZmZEUWpTS3dwU0xnSnArbC9MR0JjaWhTSGg1QndGa29QR1FiU0tZWjhGTE9RSTBsdGY2QzlNU3hFSWdCaElpZ2pLdDBqeVJIRkVqQmtFeUlSQVRsUEVTcFFERlBXVnhiSkVEVENJSlJRSlZNZVFGSGt1Y2V1dEhtVU45VHJxdmo4ZmlXcjc4cmVIYkhWWVBwbTg0aFJONXRwVDFjZDVhOFhhZUdIOW4vUndwbEtia0lDRTFadkRKd3B2VnlteGZwVjVVNjZBRVAxeWNvS3NqL2E0enVORVpLTThlNlo1bWI2dDVXUkMzY2JVY2U4NFlzWlllVHNmWmtESmFSNnpuRS9ZN0Y5VkJUM0dQMG1FZ1lrbEdOZ1J6eW9xOUNvZCtxdEQ1cm1iYVBqdzkwU0wzOFdHdXEycHdVd0pSVzU4M2lwSXhNRG1Cb2FZUjZkZkZRQ0JFcHFkVFJtWEFoOVpLSFBta3QxSVRrQllTbVpUcW1aVVlwUzBVQ1lVM1Z1aXUxb1NncHpMbjRKT2dEQ3hjNFAxSTI1LzNyUzgrSUY5NFhuOEVXOXMrUE92dVBSTjNTZXpIK0srYkV0eVY0em5IcUs3WHAzMk9rK2txMS85ZE5JRjk3Q3Z1ejA3Smxzbi9UeWNxeWpYL2laTVYrOG1UbHJxYitPYTcyMU9tS1c3ZldXbXRXM1YzMWd5aXNrMmVmcnR4VjZrdE1XTzV5L2JkTVdlei9waXovc2ltTC9kK1U1Vzh5WlZtdVFUOCtaVm5jLzVkTldWNTdzL1JUSnkzTHluemlwQVViT09HOHYzUUxVQkZUMmR5TVdFZ0ZOckRpakQxOHdFTnM0SnpJcEVKYWVlUUM2TUpGcy92NzZBTWVQdWdXYytiM3UwVUNOS3VKUkhPdENzK0NVZ3NRa2hUeVRwVzVVOUttNVN3Q0djd0t4Qk9LMmJUS29FOGlNWkFaR09qTk1BYUp6Ti8zVGRURHY1NXR0ajhmYlI2ZWRqdWJuN2YzajQ2OWx0WEQ2SnQ2RjhtUmVZMmNOMWZZd0RDb3JxdCt3b29YdnByY1dDNUtocjBickk4QTRXY2lxL3ZJeXNmMDllUVpSUC9UWFAwYzYvdXkwMHZCZFFQUEprajY1dkk5UXlJOC9sOEFBQUQvLzErS0d5aG1MUUFB
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v3
  labels:
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: superseded
    version: "3"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt3YVdYUGJPTyt2OE9QdVRGOGtSNUpqeDlKT0gyb25UZHptYXU2a3puUW9DWkpZVTZSV3BPMjRxZi83TjZSODV1aXgyMlNQcmg5a0N3UUJFQUFCRU9ZdDVpUUhIT0FSaE5qQ2xDY0NCN2M0b2FWVUgySW9tQmhEakFQc09WN1RkajNiMnpoeG1rR2pHWGgrelcyNHJhYmpON3dyYkdGR3ZqaGhJM0NidFliZmNGcjFEYStsSjhUQVFCbFU4eUtqa2hhS0NvNERMQldKK2xLUnZBaFE2RWNSY1JQU2JDQXFVU2tZZ3hpSmdjS1dSbE1EaVFNOFoydGhMaFRJYWpuSVE1S01KY3FBTVZIcmNUeXhjSlNSVXVrRjVxQklUQlRSdjFjME1JUlNWbEk0TmJmbVlBdVRncDdOZ1VOUGsyRWk2dU9BRHhpenNJSzhZTVJ3ZlQrbk5RZXU3UitjYkIzWDFJMFd1R0tJb1M3VDNmNVZFVzZmZmRydHh5enV2S0pYT1pOWEYzdkRrNzUvZW5TMk40aDNNcWRMMjM3eTd1VkxQTEVlSUp3SjBiY2R4M0ZxWTVLemI2Tk90djBoR1R1anZjMVhvMTNPc3ZCOFJMczdybzhuMXhZZUVqYlFxN2pGSVdSa1NNV2d4QUhPZ0RDVmpiR0Z3MUwwZ2VNZ0lVeUNoU09SRjRJRFYzcUtWcTNnaWxBTzVmUzFGUHlOQ09mb2xZMXk0S29hVDBzQVJYbHFXREFtc0lXemd1QkFsUVBRZnBpV0lPV1JHQ2lZazVnQ2phYXZMZHlIUXMzSGNwcVdwSEtmS1VTRUh5RlNVOXhDeEJYYlFtajd0eHdMbDRUSElqK0dxSVFGbVJJS1JpTWljZUJhdUt5NFZ4SkpLSWMwV3ZpSklpa09QUDFkcHFBT3AyUTE0WkVvKzFvTGh1VEV3akxLSUNjemQwa29XM1VWQTNqSVRXTHZqSFkzdTJua3ZXNUU0N2E0T3IrUjRYajk3Ykk3VkpNZmM0WExpM1p4bHArTkk0OE53NDhpalQ5dXZTVWVHMXh0aXZSMDIrOTNjcGZGMjYvN2x4ZEgyVUVxMHU1Mkl3dlBUNXZkblpoZFV0ZTV1dGgzZHMrdkJsZmJONTg2OUZWNmVkNFloUFdqTE41bXc1RHZOVFdzMnpHU3FWMitMM2E5YkJoNnN0bmRPV0pSL2QzYnFONW1sNS9FMjI2blBkYTBMaS9lT0tmYnZpVG4rNDBEMmo2NHVyaGlrZUc3UHd6NVVVYk9HeXlhMDMybDV2SnNYN0Y0ZTE5TTRXbDNtNm5MODVnZDBIWWxZMzR6dlBSZXkxM3ZqUnZWR1EzcmFYUHZuYWh3TysyUG9lZXF5L05HLzRDMnc4aExaYmZqZnR6dHZPS3haN2FIaWs1YnF0dnA5cytjczg2RnUvLzZsRjI5ZWVlY0pjZGIvc25acGxqZjYzVFRwTlBtVVg0MjZuYmM5ZTVtbDErWWpYbGRPWDVDVTcxdlZoeW1jcENKaFhQQ2FRSlM0UURidHQzanY2QmpNU2dqQ05BSXdyWEZoaDVCYU96WDQ0dUlFNkJDTUJxTjE0WnVqL2NwandOMEtPSk5Lc3VCQ1pidFFaeUM2dkZaT0F0NkhDSHRHNGE0dlFpZUdrNDRGOHBzRW1ud0VKcnY0Vm9NVk5hb1dKdlBmUXhoT0JPc2g3MGVmZ3dySkJMc3I5SXljZDR1WVVqdmtHUWtCUGE0a05XOHVTVExxNVFGUkdaZVRtNU9PUmtTeWtqSUlFQ3VCa3BnRUNsUlRpbm5SRVhaN2pJdmhFaFJMTW44bmR6L2dIMFhocTFDMFdPMmZESURTbFZTbm03T0dDb2Q1UFVnRjhxV3dwYVZWUGhKRi9jek91cXpxTDFqWXRNZUtaN2RyZWFzWm9sZWo1aE0vL1NMK2duZDZRblZmVnhWUHMvdVFROWpxWklrQ1kxV1YvK291aFJvY3JlOVhnOUwrZ21rL2hHWTEzVUM5UTBuQ1VuVHdQVEQxWStKcFovNm5DRUdhb0Z1VkQvSFhPTGQ2MkV6SXlsRlBoOWZKVjVSbkZyYjRMZ0dWR1JFd254T1FqbVZHY1JMTTM0ZmdGUnpoTVo2MGdwRFB3YXY1YnNRcm0rRWtlZUNGNFpOenlXd3NSQ2xJQkVzSkMvSVlJbUxJeGVMbEFXanFqMDJZN280blV4TVBwaGwwRHZKY2pVeGZ0VTVWNVJrcktsTDc1bDcyT1l0UUMxbmxtY1hkYlNHYXZoVE91M1BYQm45T2J1dUt1NFpiRXFLUWk2VnY1dnpjK1EzMm5aRlk2UW9hdjFCQ0NVSEJRK1o5VDdDdDVuMWkxcjY1N2pYZ3hGM2FpQTdJekxUdUVNM2NIemZENXQrMG9oYTRYbzk5cjhVT0g1NGxZM1FUS1FaaDJVLzBCKzJ5dTArdisvbWFJamNNNk1obEVIVWw0TjhyU3JadElMOFJxdmVpanpmYmJyMXhrWVRZdUw1a2VmN0lYR0k0MEU5QkRkeG9lbEZmcHlRbHArMG1odnI5YVRwdFpJV2FiZ05tTmxpcnRGSzRHbC9aWm01amU3WXV2clFuS1FRSUFWUzFaaUlDRnNMQjNJY2lwdkF1NGQyT0dEczBCd3lBN1FQUXlpWE1ZQVBnK1YzemZHMll0bmUybmwxMWowNFBiS1E2UndGYU5vcW1peFBpRVNlRXg3Zkl5S3p1eEE3dWd2NXZBcEE2RDM2ZGM0Vi9lOGxpa29pTTVEb0duMytqRzRSUkprd0ZUUWFrVEdpSEkyb3l0Q3ZwclR1NGQrcThjaFlFWlZBb2d5cERKQjJITDFyVUcvZ09IVllpMkc0cHFETUtUZW10cGxJZjBOd1F4V3EvNFltWHhNcEl6eWRDaVFaUUlIcVRjZjU0cVNYYUZRS25xSnJJNERYcko2VnNOWElWRENWRjJ1VXgzQlR5MVRPTkFlRDR6MDhmcGVuS2ttQlhwaDFPQy9ReWRiUjNsMk1US2tpUm5hQzdNSkVhMlJuU0JPZHlvVkdoS3JsT1NXUW1IS1E4ckFVSVFUb1ZoUFkxanZndHBpSC9JbUZDaWlwaUk4aEVqeVdBWEl0cEdnT1lxRG1vTWFLV245QnB1MVhTc1FCWWtSUUxuUzRSMG9nQnFUa1NHVkVJWUlLRVNNcVVTb29UMnZMQkJoTklCcEgrdFIvVzVSd3JFUVJvRnRqRHYwOTQ3byttVXp1K1ByclV1VDNYRFdhSFRlT0lBbnVLdTN4dkxQaTdTWTBmTS84UDVJb0IwcklpRERLMDdXaE44dVhPNktrbjNUb1lJY2lmalZGMFp2OHY4TG9YbUdrTlhOaWFwYUZxUjRzUmZUQS9YTGtTOTZRVTM0MDdTMVBlMUU1dVZsQS9LOVkzSFFXNVFOR1Q0bUNFUm5YT0tpUktQdDZLL1JibGRibkpkUE95Y21oMlZMUDMxdWFxYllnSlhDdDFVV3hPRTBqMHdWWVJocXBqeTRCaWlFaEE2Yk03c3lFVkdZb1FPK05GbXBTaVJKaTI3RTkyN0ZucDZhYXpuWFhla0k1WUxEZ0VwS29EenhlNHZ5RnRMbW9YNSs3VWJ0MFlId0NXN2cvZnRlNWYyVFhyUnlNOFYvUnJMMHJ3VlAyTkg5U20vNDkrcG8vcWZiL3VqYmd6eDdDL215M2JKWHMzN1N6c21yakg5aFpjYis1czNKZlUvOGNWL3ZXN29wZmR6WmFHMDdkWHcrakpLNlRKKyt1M0ZmcWMzUlk3blA5dDNSWjNQKzZMUCt5TG92N1g1ZmxiOUpsV2MxQjM5OWxXWjcvbDNWWi9xbkYwa1BJNWs2bFhkMGVYUHpiV2tCVVcycHhtRDhaL2NtUExibCthTDltMVNSZjZkZTRVOS9CRnM2RTZLOWM2TlBFZEU2d0V4NHppUzJzT2VNQUg0b1lXN2dnS3F1UTFyNXdsM1BwenRqRDFmaWhpQjkxcmdYemg1MHJBNWJYWkdhNFZ1bHJTYWtsU0VWS2RTOVgzVXVNczZTWWdJcm1hZVliVXVJc1Y2SDNNck9RSFZub3hTZ0ZoZXpmRDJ6VXc3K2ViN1UvSEc4ZG5YVTdXeDkyRG81UGdwYlR3K2l6UHRFVXlMNUIzb3RyYkdFWVZqZFAzMlBOQzE5UEx5Q1hBNDZEVzJ5V0FQRUhvcXJyeGRySHpHM2pPY1Q4OTY1L1RzelYxOW45M25VTHovdFE1aUx5QTYwbVBQbC9BQUFBLy8rNm9zY1hOUzBBQUE9PQ==
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v4
  labels:
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: deployed
    version: "4"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
type: Opaque
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
---
apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/state: '{"sizes":{"4ae370fba6":"1"},"rollout":{"stack":"b9cca1fa65","from":"4ae370fba6","revision":1,"phase":"finished","request":"54f8bb9de2891eb47bc21e2bb621ae75","pace":{"pause":"0s"},"splitBy":null}}'
    component.deis.io/traffic: b9cca1fa65
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: b9cca1fa65
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: 4ae370fba6
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: b9cca1fa65
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "1"
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: v1:9307870394bcfd3a
    component.deis.io/version: "1"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: 4ae370fba6
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 1 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-4ae370fba6
            - secretRef:
                name: web-4ae370fba6
          image: test.local/busybox:1
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "2"
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/template-hash: v1:0999b69f5c8b43d9
    component.deis.io/version: "2"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: b9cca1fa65
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 2 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-b9cca1fa65
            - secretRef:
                name: web-b9cca1fa65
          image: test.local/busybox:2
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/chart-values: '{"spec.maxReplicas":9}'
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  maxReplicas: 1
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-4ae370fba6
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  maxReplicas: 9
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-b9cca1fa65
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-finished
spec:
  hostnames:
    - route.stored-0-2-0-finished.test
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: gateway
      namespace: default
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: web
          port: 80
          weight: 1
      matches:
        - path:
            type: PathPrefix
            value: /
